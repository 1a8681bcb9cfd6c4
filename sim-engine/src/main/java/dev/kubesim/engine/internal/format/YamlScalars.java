package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.Json;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Types unquoted scalars as kubectl does, which is neither YAML 1.1 nor 1.2: {@code y}, {@code 0644}, {@code 0o17} and
 * {@code 1e3} are not text, but {@code 12:30} and dates are.
 */
final class YamlScalars {
  /** Longer digit strings overflow a double, and kubectl leaves those as text. */
  private static final int MAX_NUMBER_LENGTH = 400;
  private static final Pattern INTEGER =
      Pattern.compile("([-+]?)(?:0[xX]([0-9a-fA-F]+)|0[bB]([01]+)|0[oO]?([0-7]+)|(0|[1-9][0-9]*))");
  private static final int[] RADIX_OF_GROUP = {0, 0, 16, 2, 8, 10};
  private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");

  private YamlScalars() {}

  static Json resolve(String text) {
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

  /** kubectl sends {@code 5.0} as {@code 5}. */
  static Json number(double value) {
    return value == Math.rint(value) && Math.abs(value) < 0x1p63 ? Json.of((long) value) : new Json.Real(value);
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
    return Double.isFinite(value) ? number(value) : Json.of(text);
  }
}
