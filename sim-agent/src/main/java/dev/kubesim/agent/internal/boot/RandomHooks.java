package dev.kubesim.agent.internal.boot;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** Randomness, identity hashes and iteration orders. */
public abstract class RandomHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static RandomHooks installed;

  /** Most keys are text, for which this is all that runs. */
  public static void identify(@Nullable Object object) {
    if (!(object instanceof String)) {
      identifyOther(object);
    }
  }

  @DontInline
  private static void identifyOther(@Nullable Object object) {
    if (object != null && (object instanceof Class || Hooks.inside())) {
      installed.assignHash(object, false);
    }
  }

  public static int hashCode(Object object) {
    identify(object);
    return object.hashCode();
  }

  public static int identityHashCode(@Nullable Object object) {
    if (object != null && (object instanceof Enum || object instanceof Class || Hooks.inside())) {
      installed.assignHash(object, true);
    }
    return System.identityHashCode(object);
  }

  /** Where the JDK's immutable sets and maps begin to iterate. */
  @DontInline
  public static long salt() {
    return Hooks.inside() ? installed.orderSalt() : 0;
  }

  /** Which way they go from there, by the JDK's own rule. */
  public static boolean reverses() {
    return (salt() & 1) == 0;
  }

  @DontInline
  public static int ofConstant(int hash, Enum<?> constant) {
    return Hooks.inside() && constant.getDeclaringClass().getClassLoader() != null
        ? installed.hashOfConstant(hash, constant)
        : hash;
  }

  /** The JVM lists methods in the order of their names' addresses, and serialisers write properties in that order. */
  public static Method[] sorted(Method[] methods) {
    if (methods.length > 1 && methods[0].getDeclaringClass().getClassLoader() != null) {
      Arrays.sort(methods, Comparator.comparing(Method::getName).thenComparing(Method::toString));
    }
    return methods;
  }

  public abstract void fillRandomly(byte[] bytes);

  /** The running process's draw of 32 bits. */
  public abstract long orderSalt();

  /** The running process's hash code of a constant that has {@code hash} outside any process. */
  public abstract int hashOfConstant(int hash, Enum<?> constant);

  /** Gives an object a repeatable identity hash if it has none. Runs on any thread for classes and enum constants. */
  public abstract void assignHash(Object object, boolean evenIfHashCodeIsOverridden);
}
