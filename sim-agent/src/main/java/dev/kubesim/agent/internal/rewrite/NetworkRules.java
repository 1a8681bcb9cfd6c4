package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.kubesim.agent.internal.boot.NetworkHooks;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** The changes to the JDK that lead to {@link NetworkHooks}. */
public final class NetworkRules extends JdkRules {
  public NetworkRules() {
    super(NetworkHooks.class);
    outsideWorld();
  }

  private void outsideWorld() {
    divert("java.net.ServerSocket", "createImpl", INSIDE, "serverSocket");
    // The JDK would otherwise refuse to pair our listening socket with one of its own, before any waiting.
    when("java.net.ServerSocket", "implAccept(Ljava/net/Socket;)", INSIDE, (code, method) -> {
      ClassDesc impl = ClassDesc.of("java.net.SocketImpl");
      code.aload(0).getfield(ClassDesc.of("java.net.ServerSocket"), "impl", impl).dup()
          .invokevirtual(impl, "accept", MethodTypeDesc.of(CD_void, impl));
    });
    divert("java.nio.channels.spi.SelectorProvider", "provider", INSIDE_PROCESS, "selectorProvider");
    divert("java.net.InetAddress", "getLocalHost", INSIDE, "localHost");
    divert("java.net.InetAddress", "getAllByName0(Ljava/lang/String;Z)", INSIDE, "lookUp",
        (code, method) -> code.aload(0));
    when("java.net.InetAddress", "getHostFromNameService", INSIDE, (code, method) -> code.aload(0)
        .invokevirtual(ClassDesc.of("java.net.InetAddress"), "getHostAddress", MethodTypeDesc.of(CD_String)).areturn());
    when("sun.nio.ch.Net", "connect(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)", INSIDE,
        (code, method) -> intercept(code, "refuseConnection", arguments -> arguments.aload(2).iload(3)));
    refuse("sun.nio.ch.DatagramChannelImpl", "send(Ljava/nio/ByteBuffer;", "sending a datagram");
    refuse("sun.nio.ch.UnixDomainSockets", "connect(", "connecting to a Unix domain socket");
    refuse("java.nio.channels.AsynchronousSocketChannel", "open(", "an asynchronous socket channel");
    refuse("java.nio.channels.AsynchronousServerSocketChannel", "open(", "an asynchronous socket channel");
  }

  private void refuse(String className, String method, String what) {
    when(className, method, INSIDE, (code, model) -> intercept(code, "refuse", c -> c.loadConstant(what)));
  }
}
