package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import java.util.List;
import java.util.Optional;

/** One of a scenario's own checks, judged against the run as it is now. */
public sealed interface Evaluator permits ObjectEvaluator, CelEvaluator, JavaEvaluator {
  /** A check's own name, or else its place in the scenario, such as {@code always[0].count}. */
  static String nameOf(String section, List<Check> checks, int index) {
    Check check = checks.get(index);
    return check.name().orElse(section + "[" + index + "]." + switch (check) {
      case Check.Count _ -> "count";
      case Check.Matches _ -> "matches";
      case Check.Cel _ -> "cel";
      case Check.Java _ -> "java";
    });
  }

  static String nameOf(int step, Step.Expect expect) {
    return expect.check().name().orElse("steps[" + step + "].expect");
  }

  String name();

  Origin origin();

  String expected();

  /** What was found instead, if the check does not hold. */
  Optional<String> problem();

  /** Whether an event may have changed what it finds. A conversion changes what any check can see. */
  default boolean isOutdatedBy(Event event) {
    if (event instanceof Event.Reviewed review && review.call().purpose() == WebhookCall.Purpose.CACHING) {
      return true;
    }
    return (!event.revisions().isEmpty() || event instanceof Event.Called) && isAffectedBy(event);
  }

  /** Whether the last {@link #problem} was an error in the check itself, which proves nothing. */
  default boolean threw() {
    return false;
  }

  /** A kind that it names and the cluster lacks, as before a controller installs its CRD. */
  Optional<String> unknownKind();

  /** The objects and fields that it is about, as far as it can tell. */
  List<Compared> compared();

  boolean isAffectedBy(Event event);

  /** Whether an {@code always} check applies yet. */
  boolean noteSubject();

  /** A field that it names and the schema of its kind lacks, in words. */
  default Optional<String> unknownField() {
    return Optional.empty();
  }

  /** What has kept it from having any object to judge, so far in the run. */
  default Optional<Emptiness> emptiness() {
    return Optional.empty();
  }
}
