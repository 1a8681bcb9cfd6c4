package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.json.Json;

/** Numbers as they come back from the real server, which writes 2.0 as 2. */
public final class Numbers {
  private Numbers() {}

  public static Json of(double value) {
    return value == Math.rint(value) && Math.abs(value) < 0x1p63 ? Json.of((long) value) : new Json.Real(value);
  }
}
