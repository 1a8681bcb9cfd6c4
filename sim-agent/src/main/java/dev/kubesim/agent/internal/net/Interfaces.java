package dev.kubesim.agent.internal.net;

import dev.kubesim.runtime.SimulatorBug;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.Map;

/** The two network interfaces of a Pod, in place of this machine's. The JDK makes them in native code only. */
final class Interfaces {
  private Interfaces() {}

  static List<NetworkInterface> of(InetAddress address) {
    return List.of(create("eth0", 2, address, 24), create("lo", 1, InetAddress.ofLiteral("127.0.0.1"), 8));
  }

  private static NetworkInterface create(String name, int index, InetAddress address, int maskLength) {
    InterfaceAddress binding =
        fill(InterfaceAddress.class, Map.of("address", address, "maskLength", (short) maskLength));
    return fill(NetworkInterface.class, Map.of("name", name, "displayName", name, "index", index, "addrs",
        new InetAddress[]{address}, "bindings", new InterfaceAddress[]{binding}, "childs", new NetworkInterface[0]));
  }

  private static <T> T fill(Class<T> type, Map<String, Object> values) {
    try {
      Constructor<T> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      T made = constructor.newInstance();
      for (Map.Entry<String, Object> value : values.entrySet()) {
        Field field = type.getDeclaredField(value.getKey());
        field.setAccessible(true);
        field.set(made, value.getValue());
      }
      return made;
    } catch (ReflectiveOperationException e) {
      throw new SimulatorBug("cannot make a " + type.getName(), e);
    }
  }
}
