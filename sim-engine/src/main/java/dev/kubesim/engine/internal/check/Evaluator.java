package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Outcome;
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

  /** Whether the last {@link #problem} was an error in the check itself, which proves nothing. */
  default boolean threw() {
    return false;
  }

  /** A kind that it names and the cluster lacks, as before a controller installs its CRD. */
  Optional<String> unknownKind();

  /** The objects that it is about, where it can tell. */
  Optional<Outcome.Focus> focus();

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
