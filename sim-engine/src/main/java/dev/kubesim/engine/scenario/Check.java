package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.Optional;
import java.util.OptionalInt;

/** A condition on the cluster's objects. */
public sealed interface Check {
  /** What the scenario calls this check, if it names it. */
  Optional<String> name();

  Origin origin();

  /**
   * Bounds how many objects there are. It leaves out those being deleted, and Failed or Succeeded Pods unless given a
   * phase. At least one bound is present; {@code exactly} sets both.
   *
   * @param kind as for {@link Target#resource}
   * @param selector a label selector in kubectl's syntax; empty selects everything
   */
  record Count(Optional<String> name, String kind, String namespace, String selector, Optional<String> phase,
      OptionalInt atLeast, OptionalInt atMost, Origin origin) implements Check {}

  /** Requires an object that contains {@code partial}, which always has a {@code kind}. */
  record Matches(Optional<String> name, JsonObject partial, Origin origin) implements Check {}
}
