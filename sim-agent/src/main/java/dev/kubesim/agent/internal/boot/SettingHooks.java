package dev.kubesim.agent.internal.boot;

import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What the JDK has one of and lets a program change: factories, providers, drivers, and its own logging. */
public abstract class SettingHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static SettingHooks installed;

  /** The process's value of a static field. Until it has set one, that is {@code first}. */
  public static @Nullable Object read(@Nullable Object shared, @Nullable Object first, String field) {
    return Hooks.insideProcess() ? installed.get(field, first) : shared;
  }

  /** The process's own collection, in place of the one that a static final field holds. */
  public static Object collection(Object shared, String field) {
    return Hooks.insideProcess() ? installed.ownCollection(shared, field) : shared;
  }

  public static @Nullable Object logManager(@Nullable Object shared) {
    return Hooks.insideProcess() ? installed.ownLogManager() : shared;
  }

  public static Object globalLogger(Object shared) {
    return Hooks.insideProcess() ? installed.ownGlobalLogger() : shared;
  }

  /** The JDK keeps its own loggers for good, so they must belong to no process. */
  public static boolean isForTheJdk(Module user) {
    return Hooks.inside() && user.isNamed();
  }

  public abstract @Nullable Object get(String field, @Nullable Object first);

  public abstract void set(@Nullable Object value, String field);

  public abstract Object ownCollection(Object shared, String field);

  /** Null while it is being made, as in a JVM. */
  public abstract @Nullable Object ownLogManager();

  public abstract Object ownGlobalLogger();

  public abstract void setProperties(@Nullable Properties properties);
}
