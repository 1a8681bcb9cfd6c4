package dev.kubesim.agent.internal.net;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * One process's name service. Every name of another host resolves, to an address of its own from a range that is set
 * aside for tests. A connection can then be routed, or fail, by the name that was asked for.
 */
final class HostNames {
  private final String own;
  private final Map<String, InetAddress> addresses = new HashMap<>();
  private final Map<InetAddress, String> names = new HashMap<>();
  private InetAddress address = InetAddress.ofLiteral("10.245.0.1");

  HostNames(String own) {
    this.own = own;
  }

  InetAddress address() {
    return address;
  }

  void setAddress(InetAddress given) {
    address = given;
  }

  InetAddress localHost() throws UnknownHostException {
    return InetAddress.getByAddress(own, address.getAddress());
  }

  InetAddress lookUp(String host) throws UnknownHostException {
    String name = host.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    if (name.equals("localhost")) {
      return InetAddress.getByAddress(host, new byte[]{127, 0, 0, 1});
    }
    if (name.equalsIgnoreCase(own)) {
      return localHost();
    }
    InetAddress known = addresses.get(name);
    if (known == null) {
      int number = addresses.size() + 1;
      known = InetAddress.getByAddress(new byte[]{(byte) 198, 18, (byte) (number >> 8), (byte) number});
      addresses.put(name, known);
      names.put(known, name);
    }
    return InetAddress.getByAddress(host, known.getAddress());
  }

  /** The name that gave this address, or else the address as text. */
  String hostOf(InetAddress remote) {
    return remote.isLoopbackAddress() || remote.isAnyLocalAddress()
        ? "localhost"
        : names.getOrDefault(remote, remote.getHostAddress());
  }

  boolean isOwn(InetAddress other) {
    return other.isLoopbackAddress() || other.isAnyLocalAddress() || other.equals(address);
  }
}
