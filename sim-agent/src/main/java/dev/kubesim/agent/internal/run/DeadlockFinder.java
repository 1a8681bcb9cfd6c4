package dev.kubesim.agent.internal.run;

import dev.kubesim.runtime.SimulatorBug;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Finds threads that wait, with no time-out, for monitors or locks that each other hold, or for each other to end. */
final class DeadlockFinder {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long OWNER = UNSAFE.objectFieldOffset(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");
  /** The management API does not cover virtual threads; this is what thread dumps use. */
  private static final String SNAPSHOT = "jdk.internal.vm.ThreadSnapshot";

  private DeadlockFinder() {}

  static Optional<String> find(List<SimThread> threads) {
    for (SimThread first : threads) {
      List<SimThread> chain = new ArrayList<>();
      SimThread next = first;
      while (next != null && !chain.contains(next)) {
        chain.add(next);
        next = waitsFor(next, threads);
      }
      List<SimThread> cycle = next == null ? List.of() : chain.subList(chain.indexOf(next), chain.size());
      // Joins alone are how a main method blocks for ever, and how a shutdown hook waits for it.
      if (cycle.stream().anyMatch(thread -> joined(thread, threads) == null)) {
        return Optional.of(describe(cycle));
      }
    }
    return Optional.empty();
  }

  private static String describe(List<SimThread> cycle) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < cycle.size(); i++) {
      lines.add("thread \"" + cycle.get(i).visible().getName() + (joined(cycle.get(i), cycle) == null
          ? "\" waits for a lock held by \""
          : "\" waits for the end of \"")
          + cycle.get((i + 1) % cycle.size()).visible().getName() + "\"");
      lines.add(Stacks.of(cycle.get(i).actual()));
    }
    return String.join("\n", lines);
  }

  static @Nullable SimThread waitsFor(SimThread thread, List<SimThread> threads) {
    Thread.State state = thread.actual().getState();
    if (thread.canRun()) {
      return null;
    }
    if (state == Thread.State.WAITING
        && LockSupport.getBlocker(thread.actual()) instanceof AbstractOwnableSynchronizer lock
        && UNSAFE.getReference(lock, OWNER) instanceof Thread owner) {
      return ThreadInternals.simulated(owner);
    }
    if (state != Thread.State.BLOCKED) {
      return joined(thread, threads);
    }
    try {
      Object monitor = call(snapshot(thread), "blockedOn");
      for (SimThread other : threads) {
        if (other != thread && monitor != null && owns(other, monitor)) {
          return other;
        }
      }
      return null;
    } catch (ReflectiveOperationException e) {
      throw new SimulatorBug("cannot see which thread holds a monitor on this JVM", e);
    }
  }

  private static @Nullable SimThread joined(SimThread thread, List<SimThread> threads) {
    Object blocker =
        thread.actual().getState() == Thread.State.WAITING ? LockSupport.getBlocker(thread.actual()) : null;
    return blocker == null
        ? null
        : threads.stream()
            .filter(other -> ThreadInternals.blockerOfJoin(other.actual()) == blocker).findFirst().orElse(null);
  }

  private static boolean owns(SimThread thread, Object monitor) throws ReflectiveOperationException {
    Object snapshot = snapshot(thread);
    Thread.State state = (Thread.State) call(snapshot, "threadState");
    // A frame that is in Object.wait, or is coming back from it, lists a monitor that it has let go of.
    if (state != Thread.State.RUNNABLE && state != Thread.State.NEW
        && call(snapshot, state == Thread.State.BLOCKED ? "blockedOn" : "waitingOn") == monitor) {
      return false;
    }
    Method ownedAt = method("ownedMonitorsAt", int.class);
    int depth = call(snapshot, "stackTrace") instanceof StackTraceElement[] frames ? frames.length : 0;
    for (int i = 0; i < depth; i++) {
      if (((Stream<?>) ownedAt.invoke(snapshot, i)).anyMatch(owned -> owned == monitor)) {
        return true;
      }
    }
    return false;
  }

  private static Object snapshot(SimThread thread) throws ReflectiveOperationException {
    return method("of", Thread.class).invoke(null, thread.actual());
  }

  private static @Nullable Object call(Object snapshot, String name) throws ReflectiveOperationException {
    return method(name).invoke(snapshot);
  }

  private static Method method(String name, Class<?>... parameters) throws ReflectiveOperationException {
    Method method = Class.forName(SNAPSHOT).getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }
}
