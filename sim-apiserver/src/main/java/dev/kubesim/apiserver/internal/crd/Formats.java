package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.Names;
import dev.kubesim.apiserver.internal.syntax.Times;
import java.util.Locale;
import java.util.regex.Pattern;

/** The string formats that the real server checks. It ignores any other. */
final class Formats {
  private static final Pattern UUID_FORM = Pattern.compile("(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}");
  private static final Pattern MAC = Pattern.compile("(?i)[0-9a-f]{2}([:-][0-9a-f]{2}){5}");
  private static final Pattern DURATION = Pattern.compile("0|.*[0-9] ?[a-zµ]{1,12}");

  private Formats() {}

  static boolean accepts(String format, String text) {
    return switch (format) {
      case "date-time", "datetime" -> Times.parse(text.toUpperCase(Locale.ROOT)).isPresent();
      case "date" -> Times.parse(text + "T00:00:00Z").isPresent();
      case "uuid", "uuid3", "uuid4", "uuid5" -> UUID_FORM.matcher(text).matches();
      case "byte" -> text.length() % 4 == 0 && text.matches("[A-Za-z0-9+/]*={0,2}");
      case "ipv4" -> Addresses.isV4(text);
      case "ipv6" -> Addresses.isV6(text);
      case "cidr" -> Addresses.isRange(text);
      case "mac" -> MAC.matcher(text).matches();
      case "hostname" -> Names.dnsSubdomain(text.toLowerCase(Locale.ROOT)).isEmpty();
      case "k8s-short-name" -> Names.dnsLabel(text).isEmpty();
      case "k8s-long-name" -> Names.dnsSubdomain(text).isEmpty();
      case "email" -> text.indexOf('@') > 0 && !text.endsWith("@");
      case "uri" -> text.startsWith("/") || text.matches("(?s)[A-Za-z][-+.A-Za-z0-9]*:.*");
      case "duration" -> DURATION.matcher(text).matches();
      default -> true;
    };
  }
}
