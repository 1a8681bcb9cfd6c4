package dev.kubesim.kitsamples;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;
import java.util.List;

/** Spends 200 ms on each reconcile, and resyncs every 10 minutes. Its argument is {@code fifo} or {@code priority}. */
public final class SlowGreeter implements ControllerDefinition {
  private static final ResourceType GREETINGS = new ResourceType("example.com", "v1", "Greeting", "greetings", true);

  @Override
  public void define(Manager manager, List<String> args) {
    Informer greetings = manager.informer(GREETINGS, Informer.Options.DEFAULT.withResync(Duration.ofMinutes(10)));
    manager.controller(greetings, Controller.Options.DEFAULT.withPriorityQueue(args.equals(List.of("priority"))),
        reconcile -> reconcile.spend(Duration.ofMillis(200), () -> greet(reconcile)));
  }

  private static void greet(Reconcile reconcile) {
    JsonObject greeting = reconcile.subject();
    JsonObject status = JsonObject.EMPTY.with("message", "Hello, " + greeting.object("spec").text("who"));
    if (status.equals(greeting.object("status")) || greeting.object("spec").text("who").isEmpty()) {
      reconcile.finish(Result.DONE);
    } else {
      reconcile.client().send(Requests.updateStatus(GREETINGS, greeting, status), reconcile::finishAfter);
    }
  }
}
