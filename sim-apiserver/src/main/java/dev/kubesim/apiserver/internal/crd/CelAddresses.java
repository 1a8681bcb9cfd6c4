package dev.kubesim.apiserver.internal.crd;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import com.google.common.net.InetAddresses;
import dev.cel.common.types.CelType;
import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.json.Json;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;

/** Kubernetes' {@code ip} and {@code cidr} libraries for CEL. */
final class CelAddresses {
  private static final CelType IP = CelFunctions.typeOf(Ip.class);
  private static final CelType CIDR = CelFunctions.typeOf(Cidr.class);

  private CelAddresses() {}

  /** An address of 32 or 128 bits. */
  private record Ip(int width, BigInteger bits) {
    static Ip of(Object operand) {
      if (operand instanceof Ip ip) {
        return ip;
      }
      String text = (String) operand;
      // Guava reads an IPv4 address that is mapped into IPv6 as plain IPv4. Kubernetes refuses it.
      InetAddress address = Addresses.isAddress(text) ? InetAddresses.forString(text) : null;
      if (address == null || Addresses.isV4(text) != (address.getAddress().length == 4)) {
        throw new IllegalArgumentException(
            "IP Address " + Json.of(text) + " parse error during conversion from string");
      }
      return new Ip(address.getAddress().length * 8, InetAddresses.toBigInteger(address));
    }

    boolean isIn(String v4, String v6) {
      return Cidr.of(width == 32 ? v4 : v6).contains(this);
    }

    boolean isUnspecified() {
      return bits.signum() == 0;
    }

    boolean isLoopback() {
      return isIn("127.0.0.0/8", "::1/128");
    }

    boolean isLinkLocalUnicast() {
      return isIn("169.254.0.0/16", "fe80::/10");
    }

    boolean isLinkLocalMulticast() {
      return width == 32
          ? Cidr.of("224.0.0.0/24").contains(this)
          : (bits.shiftRight(112).intValue() & 0xff0f) == 0xff02;
    }

    boolean isGlobalUnicast() {
      return !isUnspecified() && !isLoopback() && !isLinkLocalUnicast() && !isIn("224.0.0.0/4", "ff00::/8")
          && !equals(of("255.255.255.255"));
    }

    @Override
    public String toString() {
      return InetAddresses
          .toAddrString(width == 32 ? InetAddresses.fromIPv4BigInteger(bits) : InetAddresses.fromIPv6BigInteger(bits));
    }
  }

  private record Cidr(Ip ip, int prefix) {
    static Cidr of(Object operand) {
      if (operand instanceof Cidr cidr) {
        return cidr;
      }
      String text = (String) operand;
      if (!Addresses.isRange(text) || text.matches(".*/0[0-9]+")) {
        throw new IllegalArgumentException("network address parse error during conversion from string: " + text);
      }
      int slash = text.indexOf('/');
      return new Cidr(Ip.of(text.substring(0, slash)), Integer.parseInt(text.substring(slash + 1)));
    }

    Cidr masked() {
      int rest = ip.width() - prefix;
      return new Cidr(new Ip(ip.width(), ip.bits().shiftRight(rest).shiftLeft(rest)), prefix);
    }

    boolean contains(Ip other) {
      return other.width() == ip.width() && new Cidr(other, prefix).masked().equals(masked());
    }

    @Override
    public String toString() {
      return ip + "/" + prefix;
    }
  }

  static void addTo(CelFunctions functions) {
    functions.parser("ip", IP, "isIP", Ip::of);
    functions.function("ip.isCanonical", BOOL, List.of(String.class), a -> Ip.of(a[0]).toString().equals(a[0]));
    List<Class<?>> ip = List.of(Ip.class);
    functions.method("family", INT, ip, a -> Ip.of(a[0]).width() == 32 ? 4L : 6L);
    functions.method("isUnspecified", BOOL, ip, a -> Ip.of(a[0]).isUnspecified());
    functions.method("isLoopback", BOOL, ip, a -> Ip.of(a[0]).isLoopback());
    functions.method("isLinkLocalUnicast", BOOL, ip, a -> Ip.of(a[0]).isLinkLocalUnicast());
    functions.method("isLinkLocalMulticast", BOOL, ip, a -> Ip.of(a[0]).isLinkLocalMulticast());
    functions.method("isGlobalUnicast", BOOL, ip, a -> Ip.of(a[0]).isGlobalUnicast());
    functions.parser("cidr", CIDR, "isCIDR", Cidr::of);
    List<Class<?>> cidr = List.of(Cidr.class);
    List<Class<?>> cidrAndOther = List.of(Cidr.class, Object.class);
    functions.method("ip", IP, cidr, a -> Cidr.of(a[0]).ip());
    functions.method("masked", CIDR, cidr, a -> Cidr.of(a[0]).masked());
    functions.method("prefixLength", INT, cidr, a -> (long) Cidr.of(a[0]).prefix());
    functions.method("containsIP", BOOL, cidrAndOther, a -> Cidr.of(a[0]).contains(Ip.of(a[1])));
    functions.method("containsCIDR", BOOL, cidrAndOther,
        a -> Cidr.of(a[0]).prefix() <= Cidr.of(a[1]).prefix() && Cidr.of(a[0]).contains(Cidr.of(a[1]).ip()));
    functions.conversion("string", STRING, IP, Ip.class, Object::toString);
    functions.conversion("string", STRING, CIDR, Cidr.class, Object::toString);
  }
}
