package dev.kubesim.apiserver.internal.model;

import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.Spelling;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;

/** Reads amounts such as {@code 500m} and {@code 1Gi}. Other text is an {@link IllegalArgumentException}. */
public final class Quantities {
  private Quantities() {}

  public static BigDecimal parse(String text) {
    return Quantity.parse(text).value();
  }

  /** Whether two stored Pod templates are equal but for how their amounts are written. */
  public static boolean sameTemplate(JsonObject one, JsonObject other) {
    return Spelling.respell(one, other, BuiltinSchemas.named("io.k8s.api.core.v1.PodTemplateSpec")).equals(other);
  }

  /** The amount as the server writes it back. */
  public static String canonical(String text) {
    return Quantity.parse(text).text();
  }
}
