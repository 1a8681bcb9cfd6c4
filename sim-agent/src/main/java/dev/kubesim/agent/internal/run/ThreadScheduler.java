package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.Machine;
import dev.kubesim.agent.internal.ProcessListener;
import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.SwitchHooks;
import dev.kubesim.agent.internal.coverage.RunCoverage;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import dev.kubesim.runtime.SimulatorBug;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Runs simulated threads one at a time on the event loop's thread. The seed picks among those that are ready. */
public final class ThreadScheduler implements Machine {
  /** Threads that wake each other this often while the clock stands still will never stop. */
  private static final int SLICES_AT_ONE_INSTANT = 1_000_000;
  /** The hooks are static, so a JVM has room for one machine at a time. */
  private static final ReentrantLock OPEN = new ReentrantLock();

  private static volatile long progress;
  private static volatile @Nullable SimThread running;

  private final Thread carrier = Thread.currentThread();
  private final EventLoop loop;
  private final Choices choices;
  private final ThreadOrder order;
  private final boolean stalls;
  private final RunCoverage coverage = new RunCoverage();
  private final List<RunningProcess> processes = new ArrayList<>();
  /** By thread number, so that a pick does not depend on the order in which threads woke. */
  private final List<SimThread> ready = new ArrayList<>();
  /** Those that would be ready, if their process were not paused. */
  private final List<SimThread> frozen = new ArrayList<>();
  private final List<SimThread> onMonitors = new ArrayList<>();
  private final Queue<SimThread> wokenFromOutside = new ConcurrentLinkedQueue<>();
  private int launched;
  private int threadCount;
  private long schedule;
  private long instantNanos;
  private int slicesAtInstant;

  private ThreadScheduler(EventLoop loop, Choices choices, Machine.Order order) {
    this.loop = loop;
    this.choices = choices;
    this.order = switch (order) {
      case UNIFORM -> new ThreadOrder.Uniform(choices.stream("threads"));
      case PRIORITIES, STALLS -> new ThreadOrder.Priorities(choices.stream("threads"));
    };
    this.stalls = order == Machine.Order.STALLS;
  }

  public static Machine open(EventLoop loop, Choices choices, Machine.Order order) {
    if (Thread.currentThread().isVirtual() || OPEN.isHeldByCurrentThread()) {
      throw new IllegalStateException("a simulation must start on a platform thread, outside any other simulation");
    }
    OPEN.lock();
    Console.install();
    IdentityHashes.beginRun();
    SwitchHooks.enabled = order != Machine.Order.UNIFORM;
    return new ThreadScheduler(loop, choices, order);
  }

  public static long progress() {
    return progress;
  }

  public static Optional<String> describeRunning() {
    return Optional.ofNullable(running).map(thread -> "thread \"" + thread.visible().getName() + "\" of "
        + thread.process().name() + "\n" + Stacks.of(thread.actual()));
  }

  public static Optional<SimProcess> currentProcess() {
    return Hooks.inside() ? Optional.of(current().process()) : Optional.empty();
  }

  public static int currentThreadNumber() {
    return current().number();
  }

  static SimThread current() {
    SimThread thread = ThreadInternals.simulated(Thread.currentThread());
    if (thread == null) {
      throw new SimulatorBug("not on a simulated thread");
    }
    return thread;
  }

  @Override
  public SimProcess launch(ProcessSpec spec, ProcessListener listener, Main main) {
    RunningProcess process = new RunningProcess(this, spec, listener, choices.stream("process").stream(launched++));
    processes.add(process);
    process.startMain(main);
    return process;
  }

  @Override
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the open machine's thread writes it.
  public boolean step(long limitNanos) {
    progress++;
    for (SimThread woken = wokenFromOutside.poll(); woken != null; woken = wokenFromOutside.poll()) {
      makeReady(woken);
    }
    // What is due now goes first, so that threads whose timers end together are chosen among.
    if (ready.isEmpty() || loop.nextDueNanos() <= loop.elapsedNanos()) {
      return loop.runNext(limitNanos);
    }
    SimThread thread = ready.remove(ready.size() == 1 ? 0 : order.pick(ready));
    schedule = Choices.scramble(schedule + loop.elapsedNanos()) + thread.number();
    slicesAtInstant = loop.elapsedNanos() == instantNanos ? slicesAtInstant + 1 : 0;
    instantNanos = loop.elapsedNanos();
    if (slicesAtInstant == SLICES_AT_ONE_INSTANT) {
      thread.process().listener().spinning(thread.visible().getName(), Stacks.of(thread.actual()));
    }
    run(thread);
    return true;
  }

  void run(SimThread thread) {
    onMonitors.remove(thread);
    running = thread;
    thread.runSlice();
    while (RealThreads.waitedFor(thread, processes)) {
      ready.remove(thread);
      thread.resumeSlice();
    }
    running = null;
    if (!thread.actual().isAlive()) {
      thread.process().ended(thread);
    } else if (ThreadInternals.isOnMonitor(thread.actual())) {
      onMonitors.add(thread);
    }
    for (int i = 0; i < onMonitors.size(); i++) {
      onMonitors.get(i).finishUnblocking();
    }
  }

  void makeReady(SimThread thread) {
    if (!isCarrier(ThreadInternals.carrier())) {
      wokenFromOutside.add(thread);
    } else if (thread.process().isAlive() && thread.process().isPaused()) {
      frozen.add(thread);
    } else if (thread.process().isAlive()) {
      int index = ready.size();
      while (index > 0 && ready.get(index - 1).number() > thread.number()) {
        index--;
      }
      ready.add(index, thread);
    }
  }

  void setPaused(RunningProcess process, boolean paused) {
    List<SimThread> from = paused ? ready : frozen;
    List<SimThread> moving = from.stream().filter(thread -> thread.process() == process).toList();
    from.removeAll(moving);
    moving.forEach(this::makeReady);
  }

  /** Forgets a dead process's threads. */
  void remove(RunningProcess process) {
    frozen.removeIf(thread -> thread.process() == process);
    ready.removeIf(thread -> thread.process() == process);
    onMonitors.removeIf(thread -> thread.process() == process);
    processes.remove(process);
  }

  ThreadOrder order() {
    return order;
  }

  boolean stallsThreads() {
    return stalls;
  }

  /** Whether the running thread should stop at a switch point. */
  boolean givesWay(SimThread thread) {
    return !ready.isEmpty() && order.givesWay(thread, ready) && !ClassInitialisers.isOneRunning();
  }

  boolean isCarrier(Thread thread) {
    return thread == carrier;
  }

  int nextThreadNumber() {
    return ++threadCount;
  }

  EventLoop loop() {
    return loop;
  }

  @Override
  public boolean isBusy() {
    return !ready.isEmpty() || processes.stream().anyMatch(RunningProcess::hasPreemptedThread);
  }

  @Override
  public long schedule() {
    return schedule;
  }

  @Override
  public RunCoverage coverage() {
    return coverage;
  }

  @Override
  public void close() {
    try {
      List.copyOf(processes).forEach(RunningProcess::kill);
    } finally {
      OPEN.unlock();
    }
  }
}
