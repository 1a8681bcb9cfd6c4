package dev.kubesim.agent.internal.net;

import java.net.SocketException;
import java.net.SocketOption;
import java.net.SocketOptions;
import java.net.StandardSocketOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A socket's options. All are kept and read back, though only a linger of 0 and a shared port change anything. */
final class Options {
  static final Set<SocketOption<?>> SUPPORTED = Set.of(StandardSocketOptions.SO_SNDBUF, StandardSocketOptions.SO_RCVBUF,
      StandardSocketOptions.SO_KEEPALIVE, StandardSocketOptions.SO_REUSEADDR, StandardSocketOptions.SO_REUSEPORT,
      StandardSocketOptions.SO_LINGER, StandardSocketOptions.IP_TOS, StandardSocketOptions.TCP_NODELAY);

  private static final int BUFFER_BYTES = 128 << 10;

  private final Map<String, Object> values =
      new HashMap<>(Map.of("SO_SNDBUF", BUFFER_BYTES, "SO_RCVBUF", BUFFER_BYTES, "SO_LINGER", -1));

  <T> T get(SocketOption<T> option) {
    return option.type().cast(get(option.name(), option.type()));
  }

  private Object get(String name, Class<?> type) {
    return values.getOrDefault(name, type == Boolean.class ? (Object) false : (Object) 0);
  }

  <T> void set(SocketOption<T> option, T value) {
    values.put(option.name(), value);
  }

  /** By its number in {@link SocketOptions}, where a linger that is off is {@code false}. */
  Object get(int number) throws SocketException {
    Object value = get(named(number).name(), named(number).type());
    return number == SocketOptions.SO_LINGER && (Integer) value < 0 ? (Object) false : value;
  }

  void set(int number, Object value) throws SocketException {
    values.put(named(number).name(), number == SocketOptions.SO_LINGER && value instanceof Boolean ? -1 : value);
  }

  private static SocketOption<?> named(int number) throws SocketException {
    return switch (number) {
      case SocketOptions.SO_SNDBUF -> StandardSocketOptions.SO_SNDBUF;
      case SocketOptions.SO_RCVBUF -> StandardSocketOptions.SO_RCVBUF;
      case SocketOptions.SO_KEEPALIVE -> StandardSocketOptions.SO_KEEPALIVE;
      case SocketOptions.SO_REUSEADDR -> StandardSocketOptions.SO_REUSEADDR;
      case SocketOptions.SO_REUSEPORT -> StandardSocketOptions.SO_REUSEPORT;
      case SocketOptions.SO_LINGER -> StandardSocketOptions.SO_LINGER;
      case SocketOptions.IP_TOS -> StandardSocketOptions.IP_TOS;
      case SocketOptions.TCP_NODELAY -> StandardSocketOptions.TCP_NODELAY;
      case SocketOptions.SO_OOBINLINE -> new Flag("SO_OOBINLINE", Boolean.class);
      default -> throw new SocketException("Unknown option " + number);
    };
  }

  private record Flag(String name, Class<Boolean> type) implements SocketOption<Boolean> {}
}
