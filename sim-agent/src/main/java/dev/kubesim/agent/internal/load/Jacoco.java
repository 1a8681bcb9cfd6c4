package dev.kubesim.agent.internal.load;

import dev.kubesim.runtime.SimulatorBug;
import java.lang.classfile.ClassFile;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.security.SecureClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * Lets a JaCoCo agent that came before ours count what simulations run. It knows a class by a checksum of its bytes, so
 * it must add its probes before the class is rewritten. It must also be told to leave {@link ApplicationLoader} alone.
 */
public final class Jacoco implements ClassFileTransformer {
  private static volatile @Nullable Object agent;

  private Jacoco() {}

  /** Does nothing unless JaCoCo is running. */
  public static void install(Instrumentation instrumentation) {
    try {
      agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
      instrumentation.addTransformer(new Jacoco());
    } catch (ReflectiveOperationException notRunning) {
      // Classes are then loaded as they are.
    }
  }

  /** Adds what has been counted since the last call to JaCoCo's file. */
  public static void save() {
    Object running = agent;
    try {
      if (running != null) {
        Class.forName("org.jacoco.agent.rt.IAgent").getMethod("dump", boolean.class).invoke(running, true);
      }
    } catch (InvocationTargetException unwritable) {
      // The test's own JVM meets the same file, and says so. No verdict depends on it.
    } catch (ReflectiveOperationException e) {
      throw new SimulatorBug("JaCoCo's agent has no dump method", e);
    }
  }

  /** Before Java 11, JaCoCo keeps its probes in a static field, which each process would then have its own of. */
  static byte[] addTo(String name, byte[] bytes, CodeSource source) {
    if (agent == null || ClassFile.of().parse(bytes).majorVersion() < ClassFile.JAVA_11_VERSION) {
      return bytes;
    }
    return new Trial().transformed(name, bytes, source);
  }

  /** Takes the bytes as the transformers before this one left them, and keeps the class from being defined. */
  @Override
  public byte @Nullable [] transform(@Nullable ClassLoader loader, @Nullable String name, @Nullable Class<?> redefined,
      ProtectionDomain domain, byte[] bytes) {
    if (loader instanceof Trial trial) {
      trial.seen = bytes;
      return new byte[1];
    }
    return null;
  }

  /** The JVM shows a class to an agent only when a loader is about to define it. */
  private static final class Trial extends SecureClassLoader {
    private byte[] seen = {};

    byte[] transformed(String name, byte[] bytes, CodeSource source) {
      seen = bytes;
      try {
        defineClass(name, bytes, 0, bytes.length, source);
      } catch (ClassFormatError expected) {
        // The transformer has what was wanted.
      }
      return seen;
    }
  }
}
