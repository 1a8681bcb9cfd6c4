package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.Interceptor;
import dev.kubesim.agent.internal.net.QuietSelectorProvider;
import dev.kubesim.agent.internal.net.QuietServerSocket;
import dev.kubesim.agent.internal.statics.ProcessStatics;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.SocketImpl;
import java.net.UnknownHostException;
import java.nio.channels.spi.SelectorProvider;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.management.MBeanServer;
import jdk.internal.misc.InnocuousThread;
import org.jspecify.annotations.Nullable;

/** Answers each hook from the running thread's process. */
public final class Interception implements Interceptor {
  private static final byte[] LOOPBACK = {127, 0, 0, 1};
  /** From the range set aside for documentation. Every name resolves to it, so that connecting can fail by name. */
  private static final byte[] NOWHERE = {(byte) 192, 0, 2, 1};

  /** For application code that runs outside any process. */
  private final ProcessStatics hostStatics = new ProcessStatics();

  private Interception() {}

  public static void install() {
    IdentityHashes.verifyHeaderLayout();
    Interception interception = new Interception();
    // Hooks in Thread and HashMap reach these on any thread, so they must be loaded before the first hook is in place.
    interception.visible(Thread.currentThread());
    interception.identify(Interception.class, true);
    interception.isOurs(interception);
    interception.isOneTimeWork();
    Hooks.interceptor = interception;
  }

  private static RunningProcess process() {
    return ThreadScheduler.current().process();
  }

  private ProcessStatics statics() {
    return Hooks.inside() ? process().state().statics() : hostStatics;
  }

  @Override
  public long nanoTime() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, process().scheduler().loop().instant());
  }

  @Override
  public Instant instant() {
    return process().scheduler().loop().instant().plus(process().skew());
  }

  @Override
  public TimeZone timeZone() {
    return process().state().defaults().timeZone();
  }

  @Override
  public void setTimeZone(@Nullable TimeZone zone) {
    process().state().defaults().setTimeZone(zone);
  }

  @Override
  public Locale locale() {
    return process().state().defaults().locale();
  }

  @Override
  public void setLocale(Locale locale) {
    process().state().defaults().setLocale(locale);
  }

  @Override
  public String runtimeName() {
    return "1@" + process().name();
  }

  @Override
  public long startMillis() {
    return process().started().toEpochMilli();
  }

  @Override
  public long uptimeMillis() {
    return Hooks.currentTimeMillis() - startMillis();
  }

  @Override
  public MBeanServer beanServer() {
    return process().state().defaults().beanServer();
  }

  @Override
  public boolean isOneTimeWork() {
    return ClassInitialisers.isOneRunning();
  }

  @Override
  public Object perProcess(@Nullable Object shared, String field) {
    return process().state().own(shared, field);
  }

  @Override
  public void fillRandomly(byte[] bytes) {
    process().state().fillRandomly(bytes);
  }

  @Override
  public void identify(Object object, boolean evenIfHashCodeIsOverridden) {
    IdentityHashes.assign(object, evenIfHashCodeIsOverridden);
  }

  @Override
  public boolean start(Thread thread) {
    if (thread instanceof InnocuousThread) {
      return false; // One of the JDK's own services, which outlives the run.
    }
    process().start(thread);
    return true;
  }

  @Override
  public void adopt(Thread virtual) {
    process().adopt(virtual);
  }

  @Override
  public Thread actual(Thread thread) {
    SimThread simulated = thread.isVirtual() ? null : ThreadInternals.simulated(thread);
    return simulated == null ? thread : simulated.actual();
  }

  @Override
  public Thread visible(Thread thread) {
    SimThread simulated = ThreadInternals.simulated(thread);
    // A virtual thread that has not started yet still has its parent's scheduler.
    return simulated == null || simulated.actual() != thread ? thread : simulated.visible();
  }

  @Override
  public long threadId(Thread thread) {
    SimThread simulated = ThreadInternals.simulated(thread);
    return simulated == null ? thread.threadId() : simulated.number();
  }

  @Override
  public String nextThreadName() {
    return process().state().nextThreadName();
  }

  @Override
  public boolean isOurs(Object scheduler) {
    return scheduler instanceof SimThread;
  }

  @Override
  public Future<?> scheduleTimeout(Object scheduler, Runnable task, long delay, TimeUnit unit) {
    return ((SimThread) scheduler).scheduleTimeout(task, unit.toNanos(delay));
  }

  @Override
  public void unblocking(Object scheduler) {
    if (scheduler instanceof SimThread thread) {
      thread.unblocking();
    }
  }

  @Override
  public boolean deferUnblock(Object scheduler) {
    if (scheduler instanceof SimThread thread && !thread.process().scheduler().isCarrier(Thread.currentThread())) {
      thread.deferUnblock();
      return true;
    }
    return false;
  }

  @Override
  public void parkedWhilePinned() {
    String what = "waiting inside native code or a shared library's static initialiser";
    report(what);
    throw new UnsupportedOperationException(what + " is not simulated");
  }

  @Override
  public void outOfFuel() {
    ThreadScheduler.current().outOfFuel();
  }

  @Override
  public void switchPoint() {
    ThreadScheduler.current().switchPoint();
  }

  @Override
  public Object monitor(Object object) {
    return process().state().monitor(object);
  }

  @Override
  public @Nullable Object[] statics(int classId) {
    return statics().slots(classId);
  }

  @Override
  public Object canonicalConstant(Object constant, int classId) {
    return ProcessStatics.canonicalConstant(constant, classId);
  }

  @Override
  public void initialise(Class<?> type) {
    statics().initialise(type);
  }

  @Override
  public boolean isPerProcess(Field field) {
    return ProcessStatics.isPerProcess(field);
  }

  @Override
  public @Nullable Object read(Field field, @Nullable Object holder) {
    return statics().read(field, holder);
  }

  @Override
  public void write(Field field, @Nullable Object holder, @Nullable Object value) {
    statics().write(field, holder, value);
  }

  @Override
  public VarHandle staticHandle(VarHandle real, Class<?> owner, String name) {
    Optional<VarHandle> own = statics().handle(owner, name);
    // A slot holds a box, which cannot be compared or added to as the number in it can.
    if (own.isPresent() && real.varType().isPrimitive() && Hooks.inside()) {
      report("a VarHandle on the primitive static field " + owner.getName() + "." + name);
    }
    return own.orElse(real);
  }

  @Override
  public Map<String, String> environment() {
    return process().state().environment();
  }

  @Override
  public ClassLoader classLoader() {
    return process().state().classLoader();
  }

  @Override
  public void exit(int status) {
    process().shutdown().exit(status);
  }

  @Override
  public void halt(int status) {
    process().shutdown().halt(status);
  }

  @Override
  public void addShutdownHook(Thread hook) {
    process().shutdown().addHook(hook);
  }

  @Override
  public boolean removeShutdownHook(Thread hook) {
    return process().shutdown().removeHook(hook);
  }

  @Override
  public Thread.@Nullable UncaughtExceptionHandler defaultHandler() {
    return process().state().defaultHandler();
  }

  @Override
  public void setDefaultHandler(Thread.@Nullable UncaughtExceptionHandler handler) {
    process().state().setDefaultHandler(handler);
  }

  @Override
  public SocketImpl serverSocket() {
    return new QuietServerSocket();
  }

  @Override
  public SelectorProvider selectorProvider() {
    return QuietSelectorProvider.INSTANCE;
  }

  @Override
  public InetAddress localHost() throws UnknownHostException {
    return InetAddress.getByAddress(process().name(), LOOPBACK);
  }

  @Override
  public InetAddress[] lookUp(String host) throws UnknownHostException {
    boolean local = host.equalsIgnoreCase("localhost") || host.equals(process().name());
    return new InetAddress[]{InetAddress.getByAddress(host, local ? LOOPBACK : NOWHERE)};
  }

  @Override
  public void refuseConnection(InetAddress address, int port) throws IOException {
    refuse("a connection to " + address.getHostName() + ":" + port);
  }

  @Override
  public void refuse(String what) throws IOException {
    report(what);
    throw new ConnectException(what + " is not simulated");
  }

  private static void report(String what) {
    if (process().isAlive()) {
      process().listener().unsupported(what, Stacks.of(Thread.currentThread()));
    }
  }
}
