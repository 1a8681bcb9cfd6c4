package dev.kubesim.agent.internal.boot;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Cleaner;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Stand-ins for JDK methods. On a thread outside a simulation, each does what the JDK's own does. */
public final class Hooks {
  /** What a simulated process is told, whatever the machine has. */
  private static final int PROCESSORS = 4;
  /** So that a loop that polls the clock soon lets it move. */
  private static final int FUEL_PER_CLOCK_READ = 100;

  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static Interceptor interceptor;

  /** The one simulated thread that is running. Other threads may read a stale value, but never themselves. */
  public static @Nullable Thread running;

  /** How many more loop iterations the running thread may make before it must let others run. */
  public static int fuel = Integer.MAX_VALUE;

  private static final int MOST_REMEMBERED = 4096;
  /** By method, and then by argument. Only the running thread uses it. */
  private static final Map<String, Map<String, String>> REMEMBERED = new HashMap<>();

  private Hooks() {}

  public static boolean inside() {
    return Thread.currentThread() == running;
  }

  /** As {@link #inside}, leaving out the JVM's one-time work, whose effects must not belong to any one run. */
  public static boolean insideProcess() {
    return inside() && !interceptor.isOneTimeWork();
  }

  public static void loop() {
    if (--fuel < 0) {
      checkpoint();
    }
  }

  /** The application is about to take a lock or use a collection, where another thread may get in first. */
  public static void switchPoint() {
    if (inside()) {
      interceptor.switchPoint();
    }
  }

  public static void checkpoint() {
    if (fuel < 0 && inside()) {
      interceptor.outOfFuel();
    }
  }

  public static long nanoTime() {
    if (!inside()) {
      return System.nanoTime();
    }
    spendOnClock();
    return interceptor.nanoTime();
  }

  private static void spendOnClock() {
    fuel = Math.max(Math.min(fuel, 0), fuel - FUEL_PER_CLOCK_READ);
  }

  public static long currentTimeMillis() {
    if (!inside()) {
      return System.currentTimeMillis();
    }
    spendOnClock();
    return interceptor.instant().toEpochMilli();
  }

  public static int availableProcessors(Runtime runtime) {
    return inside() ? PROCESSORS : runtime.availableProcessors();
  }

  public static @Nullable Object perProcess(@Nullable Object shared, String field) {
    return insideProcess() ? interceptor.perProcess(shared, field) : shared;
  }

  /** As {@link #perProcess}, for a field that is read often, and that no static initialiser keeps or changes. */
  public static @Nullable Object perProcessAlways(@Nullable Object shared, String field) {
    return inside() ? interceptor.perProcess(shared, field) : shared;
  }

  /** A pool with no core threads polls at its keep-alive of 10 ms, which would be most of a run's steps. */
  public static long keepAliveMillis(long millis) {
    return inside() ? TimeUnit.HOURS.toMillis(1) : millis;
  }

  /** The collector's timing is not ours to choose, and the cleaner would keep the whole run reachable. */
  public static Cleaner.Cleanable register(Cleaner cleaner, Object object, Runnable action) {
    if (!insideProcess()) {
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

  public static void identify(@Nullable Object object) {
    if (object != null && !(object instanceof String) && (object instanceof Class || inside())) {
      interceptor.identify(object, false);
    }
  }

  public static int hashCode(Object object) {
    identify(object);
    return object.hashCode();
  }

  public static int identityHashCode(@Nullable Object object) {
    if (object != null && (object instanceof Enum || object instanceof Class || inside())) {
      interceptor.identify(object, true);
    }
    return System.identityHashCode(object);
  }

  /** The JVM lists methods in the order of their names' addresses, and serialisers write properties in that order. */
  public static Method[] sorted(Method[] methods) {
    if (methods.length > 1 && methods[0].getDeclaringClass().getClassLoader() != null) {
      Arrays.sort(methods, Comparator.comparing(Method::getName).thenComparing(Method::toString));
    }
    return methods;
  }

  public static Thread currentThread() {
    return interceptor.visible(Thread.currentThread());
  }

  public static @Nullable Thread actual(@Nullable Thread thread) {
    return thread == null || thread.isVirtual() ? thread : interceptor.actual(thread);
  }

  public static long threadId(Thread thread) {
    return inside() ? interceptor.threadId(thread) : thread.threadId();
  }

  @SuppressWarnings("ThreadPriorityCheck") // In a simulation, yielding is how a spinning thread lets time pass.
  public static void onSpinWait() {
    if (inside()) {
      Thread.yield();
    }
  }

  public static void park(boolean absolute, long time) {
    if (absolute) {
      LockSupport.parkUntil(time);
    } else if (time == 0) {
      LockSupport.park();
    } else {
      LockSupport.parkNanos(time);
    }
  }

  /** Classes, constants and interned strings are one object for all processes, but must not be one lock. */
  public static Object monitor(Object object) {
    boolean shared = object instanceof Class || object instanceof Enum || object instanceof String;
    return shared && inside() ? interceptor.monitor(object) : object;
  }

  public static boolean holdsLock(Object object) {
    return Thread.holdsLock(monitor(object)) || Thread.holdsLock(object);
  }

  public static void await(Object object) throws InterruptedException {
    await(object, 0, 0);
  }

  public static void await(Object object, long millis) throws InterruptedException {
    await(object, millis, 0);
  }

  @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
  public static void await(Object object, long millis, int nanos) throws InterruptedException {
    checkpoint();
    try {
      held(object).wait(millis, nanos);
    } finally {
      checkpoint();
    }
  }

  public static void signal(Object object) {
    held(object).notify();
  }

  public static void signalAll(Object object) {
    held(object).notifyAll();
  }

  /** Shared libraries lock the object itself; the application locks its stand-in. */
  private static Object held(Object object) {
    return Thread.holdsLock(object) ? object : monitor(object);
  }

  public static @Nullable Object read(int slot, int classId) {
    return interceptor.statics(classId)[slot];
  }

  public static void write(@Nullable Object value, int slot, int classId) {
    interceptor.statics(classId)[slot] = value;
  }

  public static VarHandle findStaticVarHandle(MethodHandles.Lookup lookup, Class<?> owner, String name, Class<?> type)
      throws NoSuchFieldException, IllegalAccessException {
    return interceptor.staticHandle(lookup.findStaticVarHandle(owner, name, type), owner, name);
  }

  public static void initialise(int classId) {
    interceptor.statics(classId);
  }

  public static Class<?> initialised(Class<?> type) {
    interceptor.initialise(type);
    return type;
  }

  public static Class<?> forName(String name, boolean initialise, ClassLoader loader) throws ClassNotFoundException {
    Class<?> type = Class.forName(name, initialise, loader);
    return initialise ? initialised(type) : type;
  }

  public static Object canonicalConstant(Object constant, int classId) {
    return interceptor.canonicalConstant(constant, classId);
  }

  public static @Nullable String recall(String method, @Nullable Object argument) {
    Map<String, String> results = inside() ? REMEMBERED.get(method) : null;
    return results == null ? null : results.get(asKey(argument));
  }

  private static String asKey(@Nullable Object argument) {
    return argument instanceof String[] parts ? String.join("\0", parts) : String.valueOf(argument);
  }

  public static void remember(@Nullable String result, String method, @Nullable Object argument) {
    if (inside() && result != null && argument != null) {
      Map<String, String> results = REMEMBERED.computeIfAbsent(method, _ -> new HashMap<>());
      if (results.size() == MOST_REMEMBERED) {
        results.clear();
      }
      results.put(asKey(argument), result);
    }
  }
}
