package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.json.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An amount such as {@code 500m} or {@code 1Gi}.
 *
 * @param text how the server writes it back
 */
public record Quantity(BigDecimal value, String text) {
  private static final Pattern FORM =
      Pattern.compile("([+-]?)([0-9]{0,100})(?:\\.([0-9]{0,100}))?([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?");
  private static final List<String> DECIMAL = List.of("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
  private static final List<String> BINARY = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
  private static final BigDecimal LARGEST_BINARY = BigDecimal.valueOf(Long.MAX_VALUE);

  /** Keeps nine decimal places, rounding away from zero. Throws {@link IllegalArgumentException} for other text. */
  public static Quantity parse(String text) {
    return parse(text, 9);
  }

  /** As {@link #parse(String)}, keeping only so many decimal places. */
  public static Quantity parse(String text, int places) {
    Matcher parts = FORM.matcher(text);
    if (text.isEmpty() || !parts.matches()) {
      throw new IllegalArgumentException(
          "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
    }
    String whole = parts.group(2);
    String fraction = parts.group(3) == null ? "" : parts.group(3);
    String suffix = parts.group(4) == null ? "" : parts.group(4);
    BigDecimal number = new BigDecimal(parts.group(1) + "0" + whole + "." + fraction);
    if (suffix.endsWith("i")) {
      BigDecimal bytes = number.multiply(BigDecimal.valueOf(1L << (10 * BINARY.indexOf(suffix))));
      bytes = bytes.min(LARGEST_BINARY).max(LARGEST_BINARY.negate()).setScale(places, RoundingMode.UP);
      return new Quantity(bytes, binary(bytes));
    }
    boolean scientific = !DECIMAL.contains(suffix);
    int exponent = scientific ? Integer.parseInt(suffix.substring(1)) : 3 * DECIMAL.indexOf(suffix) - 9;
    BigDecimal value = number.scaleByPowerOfTen(exponent).setScale(places, RoundingMode.UP);
    // The real parser keeps text that merely looks canonical, such as "1.500" and "+1".
    int scale = exponent - fraction.length();
    String digits = new BigInteger("0" + whole) + fraction;
    boolean kept = scale % 3 == 0 && scale >= -places && digits.length() <= 18 && !digits.endsWith("000")
        && digits.charAt(0) != '0';
    return new Quantity(value, kept ? text : decimal(value, scientific));
  }

  /** The amount in a field that has already been decoded, or zero if there is none. */
  public static BigDecimal amount(@Nullable Json field) {
    return field instanceof Json.Text text ? parse(text.value()).value : BigDecimal.ZERO;
  }

  /** The total of some decoded fields, written in the style of the first. */
  public static String sum(List<Json> fields) {
    BigDecimal total = fields.stream().map(Quantity::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    return JsonPath.plain(fields.get(0)).endsWith("i") ? binary(total) : decimal(total, false);
  }

  private static String binary(BigDecimal value) {
    if (value.abs().compareTo(BigDecimal.valueOf(1024)) < 0 || value.stripTrailingZeros().scale() > 0) {
      return decimal(value, false);
    }
    long bytes = value.longValue();
    int power = Long.numberOfTrailingZeros(bytes) / 10;
    return (bytes >> (10 * power)) + BINARY.get(power);
  }

  private static String decimal(BigDecimal value, boolean scientific) {
    if (value.signum() == 0) {
      return "0";
    }
    int exponent = 3 * Math.floorDiv(-value.stripTrailingZeros().scale(), 3);
    exponent = scientific ? exponent : Math.min(exponent, 18);
    String mantissa = value.scaleByPowerOfTen(-exponent).toBigIntegerExact().toString();
    return scientific && exponent != 0 ? mantissa + "e" + exponent : mantissa + DECIMAL.get(exponent / 3 + 3);
  }
}
