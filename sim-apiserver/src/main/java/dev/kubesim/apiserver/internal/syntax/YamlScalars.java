package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.json.Json;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Types unquoted scalars as kubectl and the API server do, which is neither YAML 1.1 nor 1.2: {@code y}, {@code 0644},
 * {@code 0o17} and {@code 1e3} are not text, but {@code 12:30} and dates are.
 */
public final class YamlScalars {
  /** Longer digit strings overflow a double, and kubectl leaves those as text. */
  private static final int MAX_NUMBER_LENGTH = 400;
  private static final Pattern INTEGER =
      Pattern.compile("([-+]?)(?:0[xX]([0-9a-fA-F]+)|0[bB]([01]+)|0[oO]?([0-7]+)|(0|[1-9][0-9]*))");
  private static final int[] RADIX_OF_GROUP = {0, 0, 16, 2, 8, 10};
  private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");
  private static final Set<String> TYPED =
      Set.of(Tag.INT.getValue(), Tag.FLOAT.getValue(), Tag.BOOL.getValue(), Tag.NULL.getValue());

  private YamlScalars() {}

  /** A number that it gives need not be finite, and then has no JSON form. */
  public static Json resolve(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> Json.Null.INSTANCE;
      case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> Json.of(true);
      case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" -> Json.of(false);
      case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> new Json.Real(Double.POSITIVE_INFINITY);
      case "-.inf", "-.Inf", "-.INF" -> new Json.Real(Double.NEGATIVE_INFINITY);
      case ".nan", ".NaN", ".NAN" -> new Json.Real(Double.NaN);
      default -> numberOrText(text);
    };
  }

  /** The text of a scalar with the tag {@code !!binary}, or an {@link IllegalArgumentException}. */
  public static String decodeBinary(String base64) {
    try {
      return new String(Base64.getDecoder().decode(base64.replaceAll("\\s", "")), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("a !!binary value must be base64: " + e.getMessage(), e);
    }
  }

  /** Whether a scalar with this tag is read as if it had no quotes. */
  public static boolean isTypedBy(String tag) {
    return TYPED.contains(tag);
  }

  private static Json numberOrText(String text) {
    if ("+-.0123456789".indexOf(text.charAt(0)) < 0 || text.length() > MAX_NUMBER_LENGTH) {
      return Json.of(text);
    }
    String digits = text.replace("_", "");
    Matcher integer = INTEGER.matcher(digits);
    if (integer.matches()) {
      int group = 2;
      while (integer.group(group) == null) {
        group++;
      }
      BigInteger value = new BigInteger(integer.group(1) + integer.group(group), RADIX_OF_GROUP[group]);
      if (value.bitLength() < Long.SIZE) {
        return Json.of(value.longValue());
      }
      if (value.signum() > 0 && value.bitLength() == Long.SIZE) {
        return new Json.Real(value.doubleValue());
      }
    }
    double value = DECIMAL.matcher(digits).matches() ? Double.parseDouble(digits) : Double.NaN;
    return Double.isFinite(value) ? Numbers.of(value) : Json.of(text);
  }
}
