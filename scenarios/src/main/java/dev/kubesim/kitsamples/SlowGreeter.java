package dev.kubesim.kitsamples;

import dev.kubesim.apiserver.ObjectKey;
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
    boolean prioritises = args.equals(List.of("priority"));
    Controller<ObjectKey> controller = manager.controller(greetings,
        Controller.Options.DEFAULT.withPriorityQueue(prioritises),
        reconcile -> reconcile.spend(Duration.ofMillis(200), () -> greet(reconcile)));
    // An edit that was made while the process was down comes in the first list, where it would count as routine.
    greetings.store().onChange(change -> {
      if (prioritises && change.routine() && isOutOfDate(change.object())) {
        controller.enqueue(change.key());
      }
    });
  }

  private static void greet(Reconcile reconcile) {
    JsonObject greeting = reconcile.subject();
    if (isOutOfDate(greeting)) {
      reconcile.client().send(Requests.updateStatus(GREETINGS, greeting, answer(greeting)), reconcile::finishAfter);
    } else {
      reconcile.finish(Result.DONE);
    }
  }

  private static boolean isOutOfDate(JsonObject greeting) {
    return !answer(greeting).equals(greeting.object("status"));
  }

  private static JsonObject answer(JsonObject greeting) {
    String who = greeting.object("spec").text("who");
    return who.isEmpty() ? JsonObject.EMPTY : JsonObject.EMPTY.with("message", "Hello, " + who);
  }
}
