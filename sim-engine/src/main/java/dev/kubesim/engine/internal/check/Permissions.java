package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Controller;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A controller's ServiceAccount allows what the controller needs. A controller may probe for a permission and do
 * without it, so a refusal breaks the check only if it failed a reconcile or ended the process, and still stands.
 */
final class Permissions implements Checker {
  private static final int FORBIDDEN = 403;

  private final WorldView world;
  private final Notes notes;
  /** Each process's latest refusal, until it has a request of the same work accepted. */
  private final Map<Actor, Event.Served> unanswered = new HashMap<>();
  private final Map<Work, Event.Served> refusedWork = new HashMap<>();
  private final Map<String, Event.Served> fatal = new LinkedHashMap<>();
  private final Set<String> refusals = new TreeSet<>();

  Permissions(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.PERMISSIONS);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    switch (entry.event()) {
      case Event.Served served when account(served.work().actor()).isPresent() -> note(served);
      case Event.ReconcileEnded(Work work, String error) -> {
        Event.Served refused = refusedWork.remove(work);
        if (refused != null && !error.isEmpty()) {
          fatal.putIfAbsent(refused.refusal(), refused);
        }
      }
      case Event.Ended end when end.status().isPresent() ->
        Optional.ofNullable(unanswered.remove(end.actor()))
            .ifPresent(refused -> fatal.putIfAbsent(refused.refusal(), refused));
      default -> {
        // Nothing else bears on permissions.
      }
    }
    return Judgement.HOLDS;
  }

  private void note(Event.Served served) {
    Work work = served.work();
    notes.judged(BuiltinCheck.PERMISSIONS);
    if (served.code() == FORBIDDEN && served.target().isPresent() && !isAllowed(served)) {
      refusedWork.put(work, served);
      unanswered.put(work.actor(), served);
      refusals.add(describe(served));
    } else if (served.code() >= FORBIDDEN) {
      // This later error is the likelier cause of a failure.
      refusedWork.remove(work);
    } else if (!served.revisions().isEmpty() && served.target().filter(Kinds::isBackground).isEmpty()) {
      unanswered.remove(work.actor());
    }
  }

  @Override
  public Judgement whenStuck() {
    for (Event.Served served : fatal.values()) {
      if (!isAllowed(served)) {
        return new Judgement.Violated(Violation
            .of(BuiltinCheck.PERMISSIONS, "its ServiceAccount to allow what a controller needs", describe(served),
                Witness.at(served))
            .because(EventPhrases.site(served) + " cannot do without a request that no role allows.",
                "add that verb and resource to a Role or ClusterRole that is bound to the ServiceAccount."));
      }
    }
    refusals.forEach(notes::advise);
    return Judgement.HOLDS;
  }

  private String describe(Event.Served served) {
    RequestTarget target = served.target().orElseThrow();
    return served.work().actor().controller() + " may not " + target.verb().label() + " " + target.plural()
        + (target.group().isEmpty() ? "" : "." + target.group())
        + (target.subresource().isEmpty() ? "" : "/" + target.subresource())
        + (target.namespace().isEmpty() ? " cluster-wide" : " in namespace " + target.namespace());
  }

  private Optional<Controller.ServiceAccount> account(Actor actor) {
    return actor.underTest() ? world.actors().controllerOf(actor).serviceAccount() : Optional.empty();
  }

  private boolean isAllowed(Event.Served served) {
    User user = account(served.work().actor()).orElseThrow().user();
    RequestTarget target = served.target().orElseThrow();
    JsonObject review =
        JsonObject.EMPTY.with("user", user.name()).with("groups", JsonArray.ofTexts(user.groups())).with(
            "resourceAttributes",
            JsonObject.EMPTY.with("verb", target.verb().label()).with("group", target.group())
                .with("resource", target.plural())
                .with("subresource", target.subresource()).with("namespace", target.namespace())
                .with("name", target.name()));
    return world.server()
        .handle(ApiRequest.post("/apis/authorization.k8s.io/v1/subjectaccessreviews",
            JsonObject.EMPTY.with("spec", review)))
        .object().object("status").flag("allowed");
  }
}
