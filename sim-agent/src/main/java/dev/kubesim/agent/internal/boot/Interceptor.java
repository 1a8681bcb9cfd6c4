package dev.kubesim.agent.internal.boot;

import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.SocketImpl;
import java.net.UnknownHostException;
import java.nio.channels.spi.SelectorProvider;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.management.MBeanServer;
import org.jspecify.annotations.Nullable;

/** What the JDK and the application ask of the simulation. Unless it says otherwise, a method runs on its thread. */
public interface Interceptor {
  long nanoTime();

  Instant instant();

  TimeZone timeZone();

  void setTimeZone(@Nullable TimeZone zone);

  Locale locale();

  void setLocale(Locale locale);

  /** What {@code RuntimeMXBean} says of the process, as do the next two. */
  String runtimeName();

  long startMillis();

  long uptimeMillis();

  MBeanServer beanServer();

  /** Whether the code now running is initialising a shared class, which happens once in a JVM. Slow to find out. */
  boolean isOneTimeWork();

  /** The process's own value for a static field that holds {@code shared}. */
  Object perProcess(@Nullable Object shared, String field);

  void fillRandomly(byte[] bytes);

  /** Gives an object a repeatable identity hash if it has none. Runs on any thread for classes and enum constants. */
  void identify(Object object, boolean evenIfHashCodeIsOverridden);

  /** Starts a platform thread as a simulated one, or gives false to let it start as usual. */
  boolean start(Thread thread);

  /** Takes over a virtual thread that is about to start. */
  void adopt(Thread virtual);

  /** The virtual thread that stands in for {@code thread}, or else {@code thread}. Runs on any thread. */
  Thread actual(Thread thread);

  /** The reverse of {@link #actual}. Runs on any thread. */
  Thread visible(Thread thread);

  long threadId(Thread thread);

  String nextThreadName();

  /** Whether {@code scheduler} is that of a simulated thread. Runs on any thread. */
  boolean isOurs(Object scheduler);

  /** Runs on the carrier, once the thread has left it. */
  Future<?> scheduleTimeout(Object scheduler, Runnable task, long delay, TimeUnit unit);

  /** Runs on the JDK's unblocker thread as it takes up a thread whose monitor has come free. */
  void unblocking(Object scheduler);

  /** Runs on any thread. True if the event loop will do the unblocking itself. */
  boolean deferUnblock(Object scheduler);

  void parkedWhilePinned();

  /** The thread has looped for a whole time slice, or its process is dead. */
  void outOfFuel();

  /** May let another ready thread run first. No time passes. */
  void switchPoint();

  /** What this process locks when its code locks {@code object}. */
  Object monitor(Object object);

  /** This process's static fields of a class, once it has initialised it. Runs on any thread. */
  @Nullable
  Object[] statics(int classId);

  /** The one instance that stands for an enum constant in every process. */
  Object canonicalConstant(Object constant, int classId);

  /** Runs on any thread. */
  void initialise(Class<?> type);

  /** Whether the value of {@code field} is kept per process. Runs on any thread, as do the next two. */
  boolean isPerProcess(Field field);

  @Nullable
  Object read(Field field, @Nullable Object holder);

  void write(Field field, @Nullable Object holder, @Nullable Object value);

  /** A handle on this process's value of a static field, in place of {@code real}. Runs on any thread. */
  VarHandle staticHandle(VarHandle real, Class<?> owner, String name);

  Map<String, String> environment();

  ClassLoader classLoader();

  void exit(int status);

  void halt(int status);

  void addShutdownHook(Thread hook);

  boolean removeShutdownHook(Thread hook);

  Thread.@Nullable UncaughtExceptionHandler defaultHandler();

  void setDefaultHandler(Thread.@Nullable UncaughtExceptionHandler handler);

  SocketImpl serverSocket();

  SelectorProvider selectorProvider();

  InetAddress localHost() throws UnknownHostException;

  InetAddress[] lookUp(String host) throws UnknownHostException;

  void refuseConnection(InetAddress address, int port) throws IOException;

  void refuse(String what) throws IOException;
}
