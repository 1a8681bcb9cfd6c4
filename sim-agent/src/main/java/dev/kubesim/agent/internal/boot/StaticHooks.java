package dev.kubesim.agent.internal.boot;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Static fields, of which each process has its own. */
public abstract class StaticHooks {
  private static final int MOST_REMEMBERED = 4096;
  /** By method, and then by argument. Only the running thread uses it. */
  private static final Map<String, Map<String, String>> REMEMBERED = new HashMap<>();

  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static StaticHooks installed;

  public static @Nullable Object perProcess(@Nullable Object shared, String field) {
    return Hooks.insideProcess() ? installed.own(shared, field) : shared;
  }

  /** As {@link #perProcess}, for a field that is read often, and that no static initialiser keeps or changes. */
  public static @Nullable Object perProcessAlways(@Nullable Object shared, String field) {
    return Hooks.inside() ? installed.own(shared, field) : shared;
  }

  public static @Nullable Object read(int slot, int classId) {
    return installed.statics(classId)[slot];
  }

  public static void write(@Nullable Object value, int slot, int classId) {
    installed.statics(classId)[slot] = value;
  }

  public static VarHandle findStaticVarHandle(MethodHandles.Lookup lookup, Class<?> owner, String name, Class<?> type)
      throws NoSuchFieldException, IllegalAccessException {
    return installed.staticHandle(lookup.findStaticVarHandle(owner, name, type), owner, name);
  }

  public static void initialise(int classId) {
    installed.statics(classId);
  }

  public static Class<?> initialised(Class<?> type) {
    installed.initialiseClass(type);
    return type;
  }

  public static Class<?> forName(String name, boolean initialise, ClassLoader loader) throws ClassNotFoundException {
    Class<?> type = Class.forName(name, initialise, loader);
    return initialise ? initialised(type) : type;
  }

  public static Object canonicalConstant(Object constant, int classId) {
    return installed.canonical(constant, classId);
  }

  public static @Nullable String recall(String method, @Nullable Object argument) {
    Map<String, String> results = Hooks.inside() ? REMEMBERED.get(method) : null;
    return results == null ? null : results.get(asKey(argument));
  }

  private static String asKey(@Nullable Object argument) {
    return argument instanceof String[] parts ? String.join("\0", parts) : String.valueOf(argument);
  }

  public static void remember(@Nullable String result, String method, @Nullable Object argument) {
    if (Hooks.inside() && result != null && argument != null) {
      Map<String, String> results = REMEMBERED.computeIfAbsent(method, _ -> new HashMap<>());
      if (results.size() == MOST_REMEMBERED) {
        results.clear();
      }
      results.put(asKey(argument), result);
    }
  }

  /** The process's own value for a static field that holds {@code shared}. */
  public abstract Object own(@Nullable Object shared, String field);

  /** This process's static fields of a class, once it has initialised it. Runs on any thread. */
  public abstract @Nullable Object[] statics(int classId);

  /** The one instance that stands for an enum constant in every process. */
  public abstract Object canonical(Object constant, int classId);

  /** Runs on any thread. */
  public abstract void initialiseClass(Class<?> type);

  /** Whether the value of {@code field} is kept per process. Runs on any thread, as do the next two. */
  public abstract boolean isPerProcess(Field field);

  public abstract @Nullable Object readField(Field field, @Nullable Object holder);

  public abstract void writeField(Field field, @Nullable Object holder, @Nullable Object value);

  /** A handle on this process's value of a static field, in place of {@code real}. Runs on any thread. */
  public abstract VarHandle staticHandle(VarHandle real, Class<?> owner, String name);
}
