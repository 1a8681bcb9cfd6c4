package dev.kubesim.apiserver;

import dev.kubesim.apiserver.internal.syntax.Quantity;
import java.math.BigDecimal;

/** Reads amounts such as {@code 500m} and {@code 1Gi}. Other text is an {@link IllegalArgumentException}. */
public final class Quantities {
  private Quantities() {}

  public static BigDecimal parse(String text) {
    return Quantity.parse(text).value();
  }

  /** The amount as the server writes it back. */
  public static String canonical(String text) {
    return Quantity.parse(text).text();
  }
}
