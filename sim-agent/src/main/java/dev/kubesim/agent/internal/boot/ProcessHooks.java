package dev.kubesim.agent.internal.boot;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.util.Locale;
import java.util.Map;
import javax.management.MBeanServer;
import org.jspecify.annotations.Nullable;

/** A JVM's settings, management and exit. */
public abstract class ProcessHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static ProcessHooks installed;

  /** The collector's timing is not ours to choose, and the cleaner would keep the whole run reachable. */
  public static Cleaner.Cleanable register(Cleaner cleaner, Object object, Runnable action) {
    if (!Hooks.insideProcess()) {
      return cleaner.register(object, action);
    }
    boolean[] done = {false};
    return () -> {
      if (!done[0]) {
        done[0] = true;
        action.run();
      }
    };
  }

  public abstract Locale locale();

  public abstract void setLocale(Locale locale);

  /** What {@code RuntimeMXBean} says of the process, as do the next two. */
  public abstract String runtimeName();

  public abstract long startMillis();

  public abstract long uptimeMillis();

  public abstract MBeanServer beanServer();

  public abstract Map<String, String> environment();

  public abstract ClassLoader classLoader();

  /** Keeps the referent of a new weak, soft or phantom reference from being collected while the process lives. */
  public abstract void retain(Object reference, @Nullable Object referent);

  public abstract Process startProgram(String[] command) throws IOException;

  public abstract void exit(int status);

  public abstract void halt(int status);

  public abstract void addShutdownHook(Thread hook);

  public abstract boolean removeShutdownHook(Thread hook);
}
