package dev.kubesim.apiserver.internal.syntax;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;

/** The text forms of IP addresses. The JDK's parser is no use here, since it looks up whatever it cannot read. */
public final class Addresses {
  /** Guava also takes a zone, and digits of any script, which Go does not. */
  private static final CharMatcher CHARACTERS = CharMatcher.anyOf("0123456789abcdefABCDEF:.");
  private static final int LONGEST = 45;
  private static final Pattern LEADING_ZEROS = Pattern.compile("(?<![0-9a-fA-F])0+(?=[0-9])");

  private Addresses() {}

  public static boolean isAddress(String text) {
    return text.length() <= LONGEST && CHARACTERS.matchesAllOf(text) && InetAddresses.isInetAddress(text);
  }

  public static boolean isV4(String text) {
    return !text.contains(":") && isAddress(text);
  }

  public static boolean isV6(String text) {
    return text.contains(":") && isAddress(text);
  }

  /** An address and a prefix length, such as {@code 10.0.0.0/8}. */
  public static boolean isRange(String text) {
    String[] parts = text.split("/", -1);
    return parts.length == 2 && isAddress(parts[0]) && parts[1].matches("[0-9]{1,3}")
        && Integer.parseInt(parts[1]) <= (isV4(parts[0]) ? 32 : 128);
  }

  /** Most fields still take {@code 010.0.0.1}, and read it in decimal. */
  public static String withoutLeadingZeros(String address) {
    return LEADING_ZEROS.matcher(address).replaceAll("");
  }

  public static List<String> addressProblems(String text) {
    return isAddress(text) || isAddress(withoutLeadingZeros(text))
        ? List.of()
        : List.of("must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)");
  }

  /** For an address that traffic from other machines is sent to. */
  public static List<String> endpointProblems(String text) {
    String plain = withoutLeadingZeros(text);
    if (!isAddress(plain)) {
      return addressProblems(text);
    }
    InetAddress address = InetAddresses.forString(plain);
    return address.isAnyLocalAddress() || address.isLoopbackAddress() || address.isLinkLocalAddress()
        || address.isMCLinkLocal()
            ? List.of("may not be unspecified, or in the loopback or link-local ranges")
            : List.of();
  }

  /** Whether one valid range is a part of another, and not all of it. */
  public static boolean isWithin(String inner, String outer) {
    String[] small = inner.split("/", -1);
    String[] large = outer.split("/", -1);
    int rest = (isV4(large[0]) ? 32 : 128) - Integer.parseInt(large[1]);
    return isV4(small[0]) == isV4(large[0]) && Integer.parseInt(small[1]) > Integer.parseInt(large[1])
        && InetAddresses.toBigInteger(InetAddresses.forString(small[0])).shiftRight(rest)
            .equals(InetAddresses.toBigInteger(InetAddresses.forString(large[0])).shiftRight(rest));
  }

  public static List<String> rangeProblems(String text) {
    return isRange(withoutLeadingZeros(text))
        ? List.of()
        : List.of("must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)");
  }
}
