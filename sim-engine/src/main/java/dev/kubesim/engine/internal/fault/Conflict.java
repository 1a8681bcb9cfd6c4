package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.runtime.Choices;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An object is stored again as it is. Any field that the rival changed would be an input of the controller, and could
 * rightly change its output.
 */
final class Conflict implements RivalFault {
  /** Well within the five tries that the Java Operator SDK gives a reconcile. */
  private static final int MOST_ON_ONE_OBJECT = 2;

  private final Map<String, Integer> strikesByUid = new HashMap<>();

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return new Fault.Conflict(Draws.atOneOf(8, afterSteps, choices));
  }

  @Override
  public Frequency frequency() {
    return Frequency.forEachStep(2);
  }

  @Override
  public Optional<Strike> strike(Fault fault, RequestTarget target, FaultContext context) {
    ResourceType type = context.typeOf(target).orElse(null);
    if (type == null) {
      return Optional.empty();
    }
    ObjectKey key = new ObjectKey(type.namespaced() ? target.namespace() : "", target.name());
    JsonObject object = context.server().object(type, key).orElse(null);
    if (object == null || strikesByUid.merge(Metadata.uid(object), 1, Integer::sum) > MOST_ON_ONE_OBJECT) {
      return Optional.empty();
    }
    return Optional.of(new Strike.Store(
        "a rival rewrites " + type.kind() + " " + target.name() + ", changing only its resourceVersion",
        () -> context.server().rewrite(type, key), Healing.BY_ITSELF));
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.of(new Fault.Conflict(trigger));
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
