package dev.kubesim.engine.internal.jvm.guest;

/** What libraries on Netty are patched to call. */
public final class NettyHooks {
  private NettyHooks() {}

  /** The JDK's name service, which is simulated, in place of Netty's own DNS client. */
  public static Object resolver(Object type) throws ReflectiveOperationException {
    return ((Class<?>) type).getClassLoader().loadClass("io.netty.resolver.DefaultAddressResolverGroup")
        .getField("INSTANCE").get(null);
  }
}
