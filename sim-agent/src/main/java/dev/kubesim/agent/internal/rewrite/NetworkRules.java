package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_int;

import dev.kubesim.agent.internal.boot.NetworkHooks;

/** The changes to the JDK's sockets and names that lead to {@link NetworkHooks}. */
public final class NetworkRules extends JdkRules {
  public NetworkRules() {
    super(NetworkHooks.class);
    divert("java.net.SocketImpl", "createPlatformSocketImpl", INSIDE, "socket", (code, method) -> {});
    divert("java.nio.channels.spi.SelectorProvider", "provider", INSIDE_PROCESS, "selectorProvider");
    everywhere(Redirects.CLOCKS, "java.net.", "SocksSocketImpl", "HttpCookie");
    names();
    interfaces();
    realNetwork();
  }

  private void names() {
    String address = "java.net.InetAddress";
    divert(address, "getLocalHost", INSIDE, "localHost");
    divert(address, "getAllByName0(Ljava/lang/String;Z)", INSIDE, "lookUp", (code, method) -> code.aload(0));
    divert(address, "getHostFromNameService", INSIDE, "nameOf", (code, method) -> code.aload(0));
  }

  private void interfaces() {
    String type = "java.net.NetworkInterface";
    divert(type, "networkInterfaces(", INSIDE, "interfaces");
    divert(type, "getNetworkInterfaces(", INSIDE, "enumerateInterfaces");
    divert(type, "getByName(", INSIDE, "findInterface");
    divert(type, "getByInetAddress(", INSIDE, "findInterface");
    divert(type, "getByIndex(", INSIDE, "findInterface", (code, method) -> Emit.box(code.iload(0), CD_int));
    divert(type, "isLoopback(", INSIDE, "isLoopback", (code, method) -> code.aload(0));
    divert(type, "getHardwareAddress(", INSIDE, "hardwareAddress", (code, method) -> code.aload(0));
    when(type, "isUp(", INSIDE, (code, method) -> code.iconst_1().ireturn());
    when(type, "isPointToPoint(", INSIDE, (code, method) -> code.iconst_0().ireturn());
    when(type, "supportsMulticast(", INSIDE, (code, method) -> code.iconst_0().ireturn());
    when(type, "getMTU(", INSIDE, (code, method) -> code.loadConstant(1500).ireturn());
  }

  /** Every way to the real network that is left, such as a channel that a shared library opened as it loaded. */
  private void realNetwork() {
    String socket = "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)";
    refuse("sun.nio.ch.Net", "connect" + socket, "a socket that the JDK made outside the process");
    refuse("sun.nio.ch.Net", "bind" + socket, "a socket that the JDK made outside the process");
    refuse("sun.nio.ch.DatagramChannelImpl", "bindInternal(", "a UDP socket");
    refuse("sun.nio.ch.DatagramChannelImpl", "send(Ljava/nio/ByteBuffer;", "a UDP socket");
    refuse("sun.nio.ch.DatagramChannelImpl", "innerJoin(", "a UDP socket");
    refuse("sun.nio.ch.UnixDomainSockets", "connect(", "a Unix domain socket");
    refuse("sun.nio.ch.UnixDomainSockets", "bind(", "a Unix domain socket");
    refuse("java.net.InetAddress", "isReachable(Ljava/net/NetworkInterface;", "a ping");
    refuse("java.nio.channels.AsynchronousSocketChannel", "open(", "an asynchronous socket channel");
    refuse("java.nio.channels.AsynchronousServerSocketChannel", "open(", "an asynchronous socket channel");
  }

  private void refuse(String className, String method, String what) {
    when(className, method, INSIDE, (code, model) -> intercept(code, "refuse", c -> c.loadConstant(what)));
  }
}
