package dev.kubesim.agent.internal.boot;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** Static fields, of which each process has its own. */
public abstract class StaticHooks {
  @SuppressWarnings("NullAway") // It cannot tell that an empty array holds whatever is wanted.
  public static final @Nullable Object[] @Nullable [] NONE = {};

  private static final int MOST_REMEMBERED = 4096;
  /** By method, and then by argument. Only the running thread uses it. */
  private static final Map<String, Map<String, String>> REMEMBERED = new HashMap<>();

  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static StaticHooks installed;

  /** By class, the slots of those that the running thread's process has initialised. */
  public static @Nullable Object[] @Nullable [] ready = NONE;

  public static @Nullable Object perProcess(@Nullable Object shared, String field) {
    return Hooks.insideProcess() ? installed.own(shared, field) : shared;
  }

  /** As {@link #perProcess}, for a field that is read often, and that no static initialiser keeps or changes. */
  public static @Nullable Object perProcessAlways(@Nullable Object shared, String field) {
    return Hooks.inside() ? installed.own(shared, field) : shared;
  }

  public static @Nullable Object read(int slot, int classId) {
    return slots(classId)[slot];
  }

  public static void write(@Nullable Object value, int slot, int classId) {
    slots(classId)[slot] = value;
  }

  public static void initialise(int classId) {
    slots(classId);
  }

  @DontInline
  private static @Nullable Object[] slots(int classId) {
    @Nullable
    Object[] slots = Hooks.inside() && classId < ready.length ? ready[classId] : null;
    return slots != null ? slots : installed.statics(classId);
  }

  /** Links a read or a write of a static field whose class could not be seen when the code was rewritten. */
  public static CallSite link(MethodHandles.Lookup caller, String field, MethodType type, Class<?> owner)
      throws ReflectiveOperationException {
    return new ConstantCallSite(type.parameterCount() == 0
        ? caller.findStaticGetter(owner, field, type.returnType())
        : caller.findStaticSetter(owner, field, type.parameterType(0)));
  }

  /** Whether a class may be an application's. The JDK asks this while it is setting up method handles. */
  public static boolean mayHaveSlots(@Nullable Object member) {
    Class<?> type = member instanceof Field field ? field.getDeclaringClass() : (Class<?>) member;
    return type != null && type.getClassLoader() != null;
  }

  public static Class<?> initialised(Class<?> found) throws ClassNotFoundException {
    Class<?> type = LoaderHooks.installed.visible(found);
    installed.initialiseClass(type);
    return type;
  }

  public static Class<?> forName(String name, boolean initialise, ClassLoader loader) throws ClassNotFoundException {
    Class<?> type = Class.forName(name, initialise, loader);
    return initialise ? initialised(type) : LoaderHooks.installed.visible(type);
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

  /** What stands for {@code real}, a getter or a setter of a static field. Runs on any thread, as do all below. */
  public abstract MethodHandle accessorByName(MethodHandle real, Class<?> owner, String name);

  public abstract MethodHandle accessor(MethodHandle real, Field field);

  public abstract VarHandle handleByName(VarHandle real, Class<?> owner, String name);

  public abstract VarHandle handle(VarHandle real, Field field);

  /** Where {@code Unsafe} finds a static field, as does the next. */
  public abstract Object base(Object real, Field field);

  public abstract long offset(long real, Field field);
}
