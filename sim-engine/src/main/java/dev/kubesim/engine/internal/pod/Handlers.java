package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.http.HttpOutcome;
import dev.kubesim.engine.internal.http.HttpRequest;
import dev.kubesim.engine.internal.http.Security;
import dev.kubesim.engine.internal.service.Sockets;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries out the action of a probe or a lifecycle hook on one life of a container. */
record Handlers(World world, Sockets sockets, Actor actor, JsonObject container) {
  private static final Pattern SLEEP = Pattern.compile("(?:\\S*sh -c )?(?:\\S*/)?sleep (\\d{1,6})s?");

  /** {@code done} hears why it failed, or else nothing. An action that is not simulated succeeds, and is named. */
  Cancellable run(JsonObject handler, String what, Duration timeout, Consumer<Optional<String>> done) {
    boolean http = handler.has("httpGet");
    if (!http && !handler.has("tcpSocket")) {
      return world.loop().schedule(waitOf(handler, what), () -> done.accept(Optional.empty()));
    }
    JsonObject action = handler.object(http ? "httpGet" : "tcpSocket");
    OptionalInt port = Sources.port(action.get("port"), container);
    if (port.isEmpty()) {
      return world.loop().schedule(Duration.ZERO,
          () -> done.accept(Optional.of("the container has no port named " + action.get("port"))));
    }
    String refused = "connection refused on port " + port.getAsInt();
    if (!http) {
      return sockets.probe(actor, port.getAsInt(),
          accepted -> done.accept(accepted ? Optional.empty() : Optional.of(refused)));
    }
    HttpRequest request = request(action);
    String asked = "GET " + request.uri() + " on port " + port.getAsInt();
    return sockets.call(actor, port.getAsInt(),
        action.text("scheme").equals("HTTPS") ? Security.UNVERIFIED : Security.PLAIN, request, timeout,
        outcome -> done.accept(switch (outcome) {
          case HttpOutcome.Answered(var response) -> Optional.of(asked + " was answered with " + response.code())
              .filter(_ -> response.code() < 200 || response.code() >= 400);
          case HttpOutcome.Refused _ -> Optional.of(refused);
          case HttpOutcome.TimedOut _ -> Optional.of(asked + " had no answer in " + timeout.toSeconds() + "s");
          case HttpOutcome.TlsFailed(String why) -> Optional.of(asked + " failed: " + why);
          case HttpOutcome.Broken(String why) -> Optional.of(asked + " failed: " + why);
        }));
  }

  private Duration waitOf(JsonObject handler, String what) {
    Matcher sleep = SLEEP.matcher(String.join(" ", handler.object("exec").array("command").texts()));
    if (sleep.matches()) {
      return Duration.ofSeconds(Long.parseLong(sleep.group(1)));
    }
    if (!handler.has("sleep")) {
      Sandbox.notModelled(world, world.actors().controllerOf(actor),
          "its " + (handler.has("grpc") ? "grpc " : "exec ") + what + " succeeds without being run");
    }
    return Duration.ofSeconds(handler.object("sleep").integer("seconds", 0));
  }

  private static HttpRequest request(JsonObject get) {
    Map<String, String> headers = new TreeMap<>(Map.of("user-agent", "kube-probe/1.34", "accept", "*/*"));
    get.array("httpHeaders").objects()
        .forEach(header -> headers.put(header.text("name").toLowerCase(Locale.ROOT), header.text("value")));
    return new HttpRequest("GET", (get.text("path").startsWith("/") ? "" : "/") + get.text("path"), headers,
        new byte[0]);
  }
}
