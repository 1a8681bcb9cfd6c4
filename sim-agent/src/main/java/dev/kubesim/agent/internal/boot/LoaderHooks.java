package dev.kubesim.agent.internal.boot;

import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Classes that a process defines for itself, in a loader of its own or in the application's. */
public abstract class LoaderHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static LoaderHooks installed;

  public static ByteBuffer onHeap(ByteBuffer bytes) {
    return ByteBuffer.allocate(bytes.remaining()).put(bytes.duplicate()).flip();
  }

  /** Defines a class, rewritten, or gives null to let the JDK define it as it is. */
  public abstract @Nullable Class<?> define(@Nullable ClassLoader loader, byte[] bytes, int offset, int length,
      @Nullable ProtectionDomain domain) throws Throwable;

  public abstract @Nullable Class<?> defineBeside(MethodHandles.Lookup lookup, byte[] bytes) throws Throwable;

  public abstract byte[] rewriteHidden(MethodHandles.Lookup lookup, byte[] bytes);

  /** The simulation's own class of this name, which rewritten code needs and {@code loader} cannot know, or null. */
  public abstract @Nullable Class<?> supply(Object loader, @Nullable String name) throws Throwable;

  /** What the calling thread is given for a class that the JVM has found by name. Runs on any thread. */
  public abstract Class<?> visible(Class<?> found) throws ClassNotFoundException;
}
