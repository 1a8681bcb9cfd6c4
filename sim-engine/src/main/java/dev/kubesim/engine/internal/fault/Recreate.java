package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** An object with a spec that the scenario made in a namespace is deleted, and made again once it has gone. */
final class Recreate implements ClusterFault, Aftermath {
  private static final Pattern GENERATION = Pattern.compile("\"(generation|observedGeneration)\":\\d");

  private final Map<String, Fault> deletedByUid = new HashMap<>();

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.RECREATE, Draws.atRequestOrTime(afterSteps, choices),
        choices.acrossScales(Draws.TENTH, Draws.SECOND), choices);
  }

  @Override
  public String needs() {
    return "a namespaced object with a spec, made by the scenario";
  }

  @Override
  public boolean changesTheCluster() {
    return true;
  }

  @Override
  public Optional<Strike> strike(Fault fault, FaultContext context) {
    return Draws.pick(fault, candidates(context)).map(made -> {
      String uid = Metadata.uid(current(made, context).orElseThrow());
      return new Strike.Request(
          "deletes " + made.type().kind() + " " + Metadata.name(made.object()) + ", to make it again",
          ApiRequest.delete(Requests.path(made.type(), made.object()),
              JsonObject.EMPTY.with("propagationPolicy", "Background")),
          response -> {
            if (response.isSuccess()) {
              deletedByUid.put(uid, fault);
              context.replacing(uid);
            }
          }, Healing.BY_ITSELF);
    });
  }

  private static List<Revision> candidates(FaultContext context) {
    Predicate<JsonObject> supportsControllers = context.supportsControllers();
    return context.trace().entries().stream().filter(entry -> entry.event() instanceof Event.Stepped)
        .flatMap(entry -> entry.event().revisions().stream())
        .filter(made -> made.before() == null && made.type().namespaced() && made.object().has("spec"))
        .filter(made -> !hasNumberedGeneration(made.type(), context) && !supportsControllers.test(made.object()))
        .filter(made -> current(made, context).filter(it -> it.has("spec") && !Metadata.isBeingDeleted(it)).isPresent())
        .toList();
  }

  /** A check that names a generation by its number could not hold of a new object, however good the controller. */
  private static boolean hasNumberedGeneration(ResourceType type, FaultContext context) {
    return context.scenario().checks().anyMatch(check -> check instanceof Check.Matches matches
        && context.server().findType(matches.partial().text("kind")).filter(type::sameResource).isPresent()
        && GENERATION.matcher(matches.partial().toString()).find());
  }

  private static Optional<JsonObject> current(Revision made, FaultContext context) {
    return context.server().object(made.type(), ObjectKey.of(made.object()));
  }

  @Override
  public void stored(Revision revision, FaultContext context) {
    Fault fault = revision.after() == null ? deletedByUid.get(Metadata.uid(revision.object())) : null;
    if (fault == null) {
      return;
    }
    JsonObject old = revision.object();
    JsonObject again = old.without("status").with("metadata", old.object("metadata")
        .map((key, value) -> List.of("name", "namespace", "labels", "annotations").contains(key) ? value : null));
    context.after(fault.duration(), () -> {
      deletedByUid.remove(Metadata.uid(old));
      context.putBack(fault, "creates " + revision.type().kind() + " " + Metadata.name(old) + " again",
          ApiRequest.post(revision.type().path(Metadata.namespace(old)) + "?fieldManager=kubectl", again), old);
    });
  }

  @Override
  public boolean holdsSteps() {
    return !deletedByUid.isEmpty();
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.RECREATE, trigger, Draws.SECOND);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
