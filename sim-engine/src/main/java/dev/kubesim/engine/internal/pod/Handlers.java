package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries out the action of a probe or a lifecycle hook on one life of a container. */
record Handlers(World world, Network network, Actor actor, JsonObject container) {
  private static final Pattern SLEEP = Pattern.compile("(?:\\S*sh -c )?(?:\\S*/)?sleep (\\d{1,6})s?");

  /** {@code done} hears why it failed, or else nothing. An action that is not simulated succeeds, and is named. */
  Cancellable run(JsonObject handler, String what, Duration timeout, Consumer<Optional<String>> done) {
    boolean http = handler.has("httpGet");
    if (!http && !handler.has("tcpSocket")) {
      return world.loop().schedule(waitOf(handler, what), () -> done.accept(Optional.empty()));
    }
    world.conclude(new Outcome.Unknown("a " + what + " is not simulated", ""));
    return () -> {};
  }

  private Duration waitOf(JsonObject handler, String what) {
    Matcher sleep = SLEEP.matcher(String.join(" ", handler.object("exec").array("command").texts()));
    if (sleep.matches()) {
      return Duration.ofSeconds(Long.parseLong(sleep.group(1)));
    }
    if (!handler.has("sleep")) {
      Sandbox.notModelled(world, world.controllerOf(actor),
          "its " + (handler.has("grpc") ? "grpc " : "exec ") + what + " succeeds without being run");
    }
    return Duration.ofSeconds(handler.object("sleep").integer("seconds", 0));
  }
}
