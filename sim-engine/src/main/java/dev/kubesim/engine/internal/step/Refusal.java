package dev.kubesim.engine.internal.step;

import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import java.util.Optional;

/** The cluster, or the tool that a step stands for, refused the step. */
final class Refusal extends RuntimeException {
  private final String reason;
  private final transient Optional<Origin> origin;

  /** {@code reason} is that of the server's {@code Status}, or empty if the tool itself refused. */
  Refusal(String reason, String message) {
    this(reason, message, Optional.empty());
  }

  Refusal(String message) {
    this("", message);
  }

  private Refusal(String reason, String message, Optional<Origin> origin) {
    super(message, null, false, false);
    this.reason = reason;
    this.origin = origin;
  }

  /** Runs {@code action}, and lays any refusal of it at the manifest's door. */
  static void blame(Manifest manifest, Runnable action) {
    try {
      action.run();
    } catch (Refusal refusal) {
      throw new Refusal(refusal.reason, refusal.problem(), Optional.of(manifest.origin()));
    }
  }

  String reason() {
    return reason;
  }

  String problem() {
    return String.valueOf(getMessage());
  }

  /** The manifest that was refused, if it was one. */
  Optional<Origin> origin() {
    return origin;
  }
}
