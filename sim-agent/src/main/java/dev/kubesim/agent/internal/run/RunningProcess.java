package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.DeadTask;
import dev.kubesim.agent.internal.Machine;
import dev.kubesim.agent.internal.ProcessListener;
import dev.kubesim.agent.internal.ProcessNetwork;
import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.ThreadHooks;
import dev.kubesim.agent.internal.net.ProcessSockets;
import dev.kubesim.agent.internal.process.CurrentProcess;
import dev.kubesim.agent.internal.process.ProcessContext;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import dev.kubesim.runtime.SimulatorBug;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A simulated process's threads, from its start to its death. */
final class RunningProcess implements SimProcess, ProcessContext {
  private static final int SIGTERM_STATUS = 143;

  private final ThreadScheduler scheduler;
  private final ProcessSpec spec;
  private final ProcessListener listener;
  private final Choices choices;
  private final Choices threadSeeds;
  private final ProcessState state;
  private final Stalls stalls;
  private final Races races;
  private final Instant started;
  private final ProcessExit shutdown = new ProcessExit(this);
  private final IoThreads io = new IoThreads(this);
  private final List<SimThread> threads = new ArrayList<>();
  private final Map<String, Object> topics = new HashMap<>();
  private final List<Runnable> deathActions = new ArrayList<>();
  private Duration skew = Duration.ZERO;
  private boolean underTest;
  private boolean paused;
  private boolean alive = true;
  private @Nullable Object attachment;

  RunningProcess(ThreadScheduler scheduler, ProcessSpec spec, ProcessListener listener, Choices choices) {
    this.scheduler = scheduler;
    this.spec = spec;
    this.listener = listener;
    this.choices = choices;
    this.threadSeeds = choices.stream("threads");
    this.state = new ProcessState(spec, choices);
    this.stalls = new Stalls(choices.stream("stalls"), scheduler.stallsThreads());
    this.races = new Races(listener);
    this.started = scheduler.loop().instant();
  }

  static {
    CurrentProcess.findWith(RunningProcess::current);
  }

  static RunningProcess current() {
    return ThreadScheduler.current().process();
  }

  @Override
  public ProcessSpec spec() {
    return spec;
  }

  @Override
  public EventLoop loop() {
    return scheduler.loop();
  }

  @Override
  public Choices choices(String stream) {
    return choices.stream(stream);
  }

  @Override
  public <T> T topic(Class<T> type, Function<ProcessContext, T> create) {
    Object own = topics.get(type.getName());
    if (own == null) {
      own = create.apply(this);
      topics.put(type.getName(), own);
    }
    return type.cast(own);
  }

  @Override
  public void atDeath(Runnable action) {
    deathActions.add(action);
  }

  @Override
  public void atExit(Runnable action) {
    shutdown.addLastAction(action);
  }

  @Override
  public void unsupported(String what) {
    if (alive) {
      listener.unsupported(what, Stacks.of(Thread.currentThread()));
    }
  }

  Instant started() {
    return started;
  }

  @Override
  public String name() {
    return spec.name();
  }

  ThreadScheduler scheduler() {
    return scheduler;
  }

  @Override
  public ProcessListener listener() {
    return listener;
  }

  ProcessState state() {
    return state;
  }

  Stalls stalls() {
    return stalls;
  }

  Races races() {
    return races;
  }

  ProcessExit shutdown() {
    return shutdown;
  }

  void startMain(Machine.Main main) {
    startThread("main", false, () -> {
      try {
        main.run();
      } catch (Throwable e) {
        if (alive) {
          listener.mainFailed(e);
          reportUncaught(ThreadHooks.currentThread(), e);
          shutdown.exit(1);
        }
      }
    });
  }

  /** Starts a thread that inherits nothing from the caller's. */
  Thread startThread(String name, boolean daemon, Runnable body) {
    Thread thread = new Thread(null, body, name, 0, false);
    thread.setDaemon(daemon);
    thread.setContextClassLoader(spec.application().classLoader());
    standInFor(thread, 0);
    return thread;
  }

  /** Starts a thread for the application. */
  void start(Thread platform) {
    standInFor(platform,
        scheduler.order().startDelayNanos(Duration.between(started, scheduler.loop().instant()).toNanos()));
  }

  /** Runs a platform thread's body on a virtual thread, which from then on answers for it. */
  private void standInFor(Thread platform, long delayNanos) {
    if (ThreadInternals.simulated(platform) != null) {
      throw new IllegalThreadStateException();
    }
    Thread virtual = Thread.ofVirtual().name(platform.getName()).unstarted(() -> runBody(platform));
    virtual.setContextClassLoader(platform.getContextClassLoader());
    SimThread standIn = add(virtual, platform);
    standIn.delayStart(delayNanos);
    ThreadInternals.link(platform, standIn);
    virtual.start();
    ThreadInternals.abandon(virtual);
  }

  @SuppressWarnings("DoNotCall") // Running the body on another thread is the point.
  private void runBody(Thread platform) {
    try {
      if (alive) {
        platform.run();
      }
    } catch (Throwable e) {
      if (alive) {
        if (platform.getUncaughtExceptionHandler() instanceof ThreadGroup && state.defaultHandler() == null
            && !shutdown.hasBegun()) {
          listener.threadFailed(platform.getName(), e);
        }
        reportUncaught(platform, e);
      }
    }
  }

  private static void reportUncaught(Thread thread, Throwable cause) {
    thread.getUncaughtExceptionHandler().uncaughtException(thread, cause);
  }

  /** Takes over a virtual thread that the application made, unless it is one of our stand-ins. */
  void adopt(Thread virtual) {
    SimThread inherited = ThreadInternals.simulated(virtual);
    if (inherited == null || inherited.actual() != virtual) {
      add(virtual, virtual);
    }
  }

  private SimThread add(Thread virtual, Thread visible) {
    SimThread thread = new SimThread(this, scheduler.nextThreadNumber(), virtual, visible);
    scheduler.order().admit(thread);
    ThreadInternals.setScheduler(virtual, thread);
    ThreadInternals.seed(virtual, threadSeeds.nextLong());
    if (alive) {
      threads.add(thread);
    }
    return thread;
  }

  List<SimThread> threads() {
    return threads;
  }

  void ended(SimThread thread) {
    threads.remove(thread);
  }

  boolean hasPreemptedThread() {
    return threads.stream().anyMatch(SimThread::isPreempted);
  }

  @Override
  public <T> Optional<T> attachment(Class<T> type) {
    return type.isInstance(attachment) ? Optional.of(type.cast(attachment)) : Optional.empty();
  }

  @Override
  public void attach(Object value) {
    attachment = value;
  }

  @Override
  public void putUnderTest() {
    underTest = true;
  }

  boolean isUnderTest() {
    return underTest;
  }

  @Override
  public void varyEnumHashes() {
    state.varyEnumHashes();
  }

  @Override
  public boolean isAlive() {
    return alive;
  }

  @Override
  public void log(byte[] bytes) {
    if (alive) {
      Console.log(this, bytes, 0, bytes.length);
    }
  }

  @Override
  public ProcessNetwork network() {
    return ProcessSockets.of(this);
  }

  @Override
  public List<Integer> threadsRunNow() {
    return threads.stream().filter(SimThread::hasRunNow).sorted(Comparator.comparingLong(SimThread::lastStep))
        .map(SimThread::number).toList();
  }

  @Override
  public List<StackTraceElement> stackOf(int number) {
    return threads.stream().filter(thread -> thread.number() == number)
        .flatMap(thread -> Stream.of(thread.actual().getStackTrace())).toList();
  }

  @Override
  public void post(Runnable task) {
    if (alive) {
      io.post(task);
    }
  }

  @Override
  public Optional<String> deadlock() {
    return DeadlockFinder.find(threads);
  }

  @Override
  public List<DeadTask> deadTasks() {
    return TaskInterception.deadTasks(this);
  }

  @Override
  public void terminate() {
    startThread("SIGTERM handler", true, () -> shutdown.exit(SIGTERM_STATUS));
  }

  @Override
  public void terminate(Duration grace) {
    shutdown.allow(grace);
    terminate();
  }

  @Override
  public void setPaused(boolean frozen) {
    paused = frozen;
    scheduler.setPaused(this, frozen);
  }

  boolean isPaused() {
    return paused;
  }

  @Override
  public void skewClock(Duration offset) {
    skew = offset;
  }

  Duration skew() {
    return skew;
  }

  @Override
  public void kill() {
    if (Hooks.inside()) {
      throw new SimulatorBug("a process was killed from a simulated thread");
    }
    if (!alive) {
      return;
    }
    alive = false;
    releaseMonitors();
    threads.forEach(thread -> ThreadInternals.abandon(thread.actual()));
    threads.clear();
    scheduler.remove(this);
    deathActions.forEach(Runnable::run);
  }

  /**
   * A parked thread that nothing refers to is simply collected. One on a monitor is kept by the JVM, and the whole run
   * with it, so it is unwound. If some remain, others hold the monitors that they need, and must be unwound too.
   */
  private void releaseMonitors() {
    List<SimThread> kept = threads.stream().filter(t -> t.canRun() || ThreadInternals.isOnMonitor(t.actual())).toList();
    unwind(kept);
    if (threads.stream().anyMatch(thread -> ThreadInternals.isOnMonitor(thread.actual()))) {
      unwind(List.copyOf(threads));
    }
  }

  private void unwind(List<SimThread> doomed) {
    doomed.forEach(thread -> thread.actual().interrupt());
    for (boolean ran = true; ran;) {
      ran = false;
      for (SimThread thread : doomed) {
        if (thread.canRun() && !thread.resistsUnwinding()) {
          scheduler.run(thread);
          ran = true;
        }
      }
    }
  }
}
