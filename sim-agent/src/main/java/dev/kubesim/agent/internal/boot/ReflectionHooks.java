package dev.kubesim.agent.internal.boot;

import java.lang.reflect.Executable;

/** Reflective calls of getters, setters and constructors, which a serialiser makes for every field of every message. */
public abstract class ReflectionHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static ReflectionHooks installed;

  /** The JDK has made {@code accessor} for {@code member}, and keeps what this returns in its place. */
  public static Object accessor(Object accessor, Executable member) {
    // The JDK's own members are called while lambdas are being linked, which the interception must not disturb.
    return member.getDeclaringClass().getClassLoader() == null ? accessor : installed.direct(accessor, member);
  }

  /** A {@link DirectCall} of the member, or else {@code accessor}. */
  public abstract Object direct(Object accessor, Executable member);
}
