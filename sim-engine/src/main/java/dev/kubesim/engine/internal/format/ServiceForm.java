package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.HttpService;
import java.nio.file.Path;
import java.util.List;

/** Reads and writes {@code spec.services}. */
final class ServiceForm {
  private ServiceForm() {}

  static List<HttpService> read(List<Value> entries, Source source) {
    return entries.stream().map(entry -> entry.withOnly(Grammar.SERVICE))
        .map(entry -> new HttpService(entry.require("host").asText(), entry.require("class").asText(),
            entry.list("classpath").stream().map(source::classpathEntry).toList(), entry.origin()))
        .toList();
  }

  static JsonObject write(HttpService service) {
    return JsonObject.EMPTY.with("host", service.host()).with("class", service.className()).with("classpath",
        JsonArray.ofTexts(service.classpath().stream().map(Path::toString).toList()));
  }
}
