package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.internal.syntax.Times;
import java.time.Instant;
import java.util.Optional;

/** Times as objects carry them: in whole seconds. */
public final class Timestamps {
  private Timestamps() {}

  /** In RFC 3339 and UTC, with any fraction of a second dropped. */
  public static String format(Instant instant) {
    return Times.seconds(instant);
  }

  /** Empty if the field was left out, or holds no time: anyone can write a status, and that must not stop us. */
  public static Optional<Instant> parse(String text) {
    return Times.parse(text);
  }
}
