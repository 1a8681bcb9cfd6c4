package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.Optional;
import java.util.OptionalInt;

/** A condition on the cluster's objects. */
public sealed interface Check {
  /** What the scenario calls this check, if it names it. */
  Optional<String> name();

  /** Where it was written, for messages. */
  Origin origin();

  /** A check of the objects of one kind. */
  sealed interface OfKind extends Check {}

  /**
   * Bounds how many objects there are. It leaves out those being deleted, and Failed or Succeeded Pods unless given a
   * phase. At least one bound is present; {@code exactly} sets both.
   *
   * @param kind as for {@link Target#resource}
   * @param selector a label selector in kubectl's syntax; empty selects everything
   * @param owner {@code NAME} or {@code KIND/NAME}. If it owns none of the kind itself, those of its children count
   */
  record Count(Optional<String> name, String kind, String namespace, String selector, Optional<String> owner,
      Optional<String> phase, OptionalInt atLeast, OptionalInt atMost, Origin origin) implements OfKind {
    /** The namespace that stands for all. */
    public static final String ANY_NAMESPACE = "*";
  }

  /** Requires an object that contains {@code partial}, which always has a {@code kind}. */
  record Matches(Optional<String> name, JsonObject partial, Origin origin) implements OfKind {}

  /**
   * A rule in CEL. A kind's name, such as {@code pods}, is the list of its live objects.
   *
   * @param each a kind, for each of whose objects the rule must hold, as {@code self} with its {@code owned}
   */
  record Cel(Optional<String> name, String rule, Optional<String> each, Origin origin) implements Check {}

  /** Assertions in a Java test: {@code code} is a consumer of a {@code ClusterView}. */
  record Java(Optional<String> name, Lambda code, Origin origin) implements Check {}
}
