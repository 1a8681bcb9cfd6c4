package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.ThreadHooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import jdk.internal.misc.InnocuousThread;
import org.jspecify.annotations.Nullable;

/** Answers {@link ThreadHooks} from the running thread's process. */
public final class ThreadInterception extends ThreadHooks {
  public ThreadInterception() {
    // Hooks in Thread reach these on any thread, so they must be loaded before the first hook is in place.
    visible(Thread.currentThread());
    isOurs(Thread.currentThread());
    isOneTimeWork();
  }

  @Override
  public boolean isOneTimeWork() {
    return ClassInitialisers.isOneRunning();
  }

  @Override
  public boolean start(Thread thread) {
    if (thread instanceof InnocuousThread) {
      return false; // One of the JDK's own services, which outlives the run.
    }
    RunningProcess.current().start(thread);
    return true;
  }

  @Override
  public void adopt(Thread virtual) {
    RunningProcess.current().adopt(virtual);
  }

  @Override
  public Thread standIn(Thread thread) {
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
  public long number(Thread thread) {
    SimThread simulated = ThreadInternals.simulated(thread);
    return simulated == null ? thread.threadId() : simulated.number();
  }

  @Override
  public String nextThreadName() {
    return RunningProcess.current().state().nextThreadName();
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
    ProcessContext.current().unsupported(what);
    throw new UnsupportedOperationException(what + " is not simulated");
  }

  @Override
  public void outOfFuel() {
    ThreadScheduler.current().outOfFuel();
  }

  @Override
  public Object ownMonitor(Object object) {
    return RunningProcess.current().state().monitor(object);
  }

  @Override
  public Thread.@Nullable UncaughtExceptionHandler defaultHandler() {
    return RunningProcess.current().state().defaultHandler();
  }

  @Override
  public void setDefaultHandler(Thread.@Nullable UncaughtExceptionHandler handler) {
    RunningProcess.current().state().setDefaultHandler(handler);
  }
}
