package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.internal.syntax.Url;
import java.util.Locale;
import java.util.function.IntBinaryOperator;
import java.util.regex.Pattern;

/** The string formats that the real server checks, as loosely or strictly as it does. It ignores any other. */
final class Formats {
  private static final String HEX = "[0-9a-f]";
  private static final Pattern UUID_FORM = Pattern.compile(uuid(HEX, HEX));
  private static final Pattern MAC = Pattern.compile("(?i)" + HEX + "{2}([:-])" + HEX + "{2}(\\1" + HEX + "{2}){4}((\\1"
      + HEX + "{2}){2}|(\\1" + HEX + "{2}){14})?|" + HEX + "{4}(\\." + HEX + "{4}){2}(\\." + HEX + "{4}|(\\." + HEX
      + "{4}){7})?");
  private static final String LETTER = "[a-zA-Z0-9\\p{S}\\p{L}]";
  private static final String INNER = "[-a-zA-Z0-9\\p{S}\\p{L}]";
  private static final Pattern HOSTNAME = Pattern.compile(LETTER + "(-?" + LETTER + "{0,62})?|(" + LETTER + "(" + INNER
      + "{0,61}" + LETTER + ")?\\.)+[a-zA-Z\\p{L}]{2,63}");
  private static final String ATOM = "[^\\x00-\\x20\\x7f()<>\\[\\]:;@\\\\,\".]++";
  private static final String DOTTED = ATOM + "(?:\\." + ATOM + ")*+";
  private static final String MAILBOX = "(?:" + DOTTED + "|\"[^\"]++\")@(?:" + DOTTED + "|\\[[0-9a-fA-F.:]++])";
  private static final Pattern EMAIL = Pattern.compile(
      " *+(?:" + MAILBOX + "|(?:\"[^\"]*+\" *+|[^<>@,;:\"]*+)<" + MAILBOX + ">) *+(?:\\([^()]*+\\) *+)?");
  private static final String COLOUR = "\\s*(0|[1-9][0-9]?|1[0-9][0-9]|2[0-4][0-9]|25[0-5])\\s*";
  private static final String CARD = "4[0-9]{12}([0-9]{3})?|5[1-5][0-9]{14}|6(011|5[0-9][0-9])[0-9]{12}|3[47][0-9]{13}"
      + "|3(0[0-5]|[68][0-9])[0-9]{11}|(2131|1800|35[0-9]{3})[0-9]{11}";

  private Formats() {}

  private static String uuid(String version, String variant) {
    return "(?i)" + HEX + "{8}-?" + HEX + "{4}-?" + version + HEX + "{3}-?" + variant + HEX + "{3}-?" + HEX + "{12}";
  }

  static boolean accepts(String format, String text) {
    return switch (format) {
      case "date-time", "datetime" ->
        Times.parse(text.toUpperCase(Locale.ROOT).replaceFirst("[-+][0-9]{2}:[0-9]{2}$", "Z")).isPresent();
      case "date" -> Times.parse(text + "T00:00:00Z").isPresent();
      case "uuid" -> UUID_FORM.matcher(text).matches();
      case "uuid3" -> text.matches(uuid("3", HEX));
      case "uuid4", "uuid5" -> text.matches(uuid(format.substring(4), "[89ab]"));
      case "byte" -> text.length() % 4 == 0 && text.matches("[A-Za-z0-9+/]+={0,2}");
      case "ipv4" -> text.contains(".") && Addresses.isAddress(Addresses.withoutLeadingZeros(text));
      case "ipv6" -> Addresses.isV6(text);
      case "cidr" -> Addresses.isRange(Addresses.withoutLeadingZeros(text));
      case "mac" -> MAC.matcher(text).matches();
      case "hostname" -> text.length() <= 255 && HOSTNAME.matcher(text).matches();
      case "email" -> EMAIL.matcher(text).matches();
      case "uri" -> Url.parse(text).isPresent();
      case "duration" -> DurationFormat.parse(text).isPresent();
      case "bsonobjectid" -> text.matches("[0-9a-fA-F]{24}");
      case "hexcolor" -> text.matches("#?([0-9a-fA-F]{3}){1,2}");
      case "rgbcolor" -> text.matches("rgb\\(" + COLOUR + "," + COLOUR + "," + COLOUR + "\\)");
      case "ssn" -> text.matches("[0-9]{3}[- ][0-9]{2}[- ][0-9]{4}");
      case "isbn" -> accepts("isbn10", text) || accepts("isbn13", text);
      case "isbn10" ->
        isChecked(text.replaceAll("[\\s-]", ""), "[0-9]{9}[0-9X]", 11, (digit, place) -> digit * (10 - place));
      case "isbn13" ->
        isChecked(text.replaceAll("[\\s-]", ""), "[0-9]{13}", 10, (digit, place) -> digit * (1 + 2 * (place % 2)));
      case "creditcard" -> isChecked(text.replaceAll("[^0-9]", ""), CARD, 10,
          (digit, place) -> place % 2 == 0 ? digit : 2 * digit % 10 + digit / 5);
      default -> true;
    };
  }

  /** Whether the digits have this form, and a weighted sum that the modulus divides. Places count from the right. */
  private static boolean isChecked(String digits, String form, int modulus, IntBinaryOperator weighted) {
    if (!digits.matches(form)) {
      return false;
    }
    int sum = 0;
    for (int place = 0; place < digits.length(); place++) {
      char digit = digits.charAt(digits.length() - 1 - place);
      sum += weighted.applyAsInt(digit == 'X' ? 10 : digit - '0', place);
    }
    return sum % modulus == 0;
  }
}
