package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;

/** The calls of fakes and services, as a CEL rule sees them. Both sorts have every field, so that a rule reads any. */
final class Calls {
  private Calls() {}

  static JsonArray of(Trace trace) {
    List<JsonObject> calls = new ArrayList<>();
    for (Trace.Entry entry : trace.entries()) {
      if (entry.event() instanceof Event.Called call) {
        calls.add(json(call));
      }
    }
    return JsonArray.copyOf(calls);
  }

  private static JsonObject json(Event.Called call) {
    boolean isHttp = call.http().isPresent();
    String[] uri = (isHttp ? call.args().getFirst() : "").split("\\?", 2);
    JsonObject.Builder headers = JsonObject.builder();
    call.http().ifPresent(http -> http.headers().forEach(headers::put));
    return JsonObject.EMPTY.with("process", call.work().actor().name()).with("fake", call.fake())
        .with("method", call.method()).with("args", JsonArray.ofTexts(call.args())).with("error", call.error())
        .with("host", isHttp ? call.fake() : "").with("path", uri[0]).with("query", uri.length > 1 ? uri[1] : "")
        .with("headers", headers.build()).with("body", isHttp ? call.args().getLast() : "")
        .with("status", call.http().map(Event.Called.Http::status).orElse(0));
  }
}
