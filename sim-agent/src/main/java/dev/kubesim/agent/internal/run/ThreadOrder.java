package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.Machine;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;

/** Decides which ready thread runs. Every list of threads is in the order of their numbers, and is not empty. */
sealed interface ThreadOrder {
  /** The index of the thread to run. */
  int pick(List<SimThread> ready);

  default void admit(SimThread thread) {}

  /** Whether {@code running}, at a switch point, stops for one of {@code ready}. */
  default boolean givesWay(SimThread running, List<SimThread> ready) {
    return false;
  }

  /** How late a thread starts, in a process of this age. */
  default long startDelayNanos(long ageNanos) {
    return 0;
  }

  /** See {@link Machine.Order#UNIFORM}. */
  record Uniform(Choices choices) implements ThreadOrder {
    @Override
    public int pick(List<SimThread> ready) {
      return choices.below(ready.size());
    }
  }

  /**
   * Probabilistic concurrency testing (Burckhardt and others, ASPLOS 2010). A run's length is not known beforehand, so
   * each run draws a rate of priority changes, where the paper draws their places.
   */
  final class Priorities implements ThreadOrder {
    private static final List<Double> CHANGE_RATES = List.of(0.02, 0.1, 0.4);
    /** A JVM that is still loading and compiling classes holds some threads up for far longer than a request takes. */
    private static final Duration WARM_UP = Duration.ofMillis(100);
    private static final double STARTS_LATE = 0.2;
    private static final int MOST_CHANGES = 1000;

    private final Choices choices;
    private final double changeRate;
    private int changes;

    Priorities(Choices choices) {
      this.choices = choices;
      this.changeRate = choices.oneOf(CHANGE_RATES);
    }

    @Override
    public void admit(SimThread thread) {
      thread.setPriority(choices.below(Integer.MAX_VALUE));
    }

    @Override
    public int pick(List<SimThread> ready) {
      int highest = 0;
      for (int i = 1; i < ready.size(); i++) {
        if (ready.get(i).priority() > ready.get(highest).priority()) {
          highest = i;
        }
      }
      return highest;
    }

    @Override
    public boolean givesWay(SimThread running, List<SimThread> ready) {
      if (changes < MOST_CHANGES && choices.chance(changeRate)) {
        running.setPriority(-++changes);
      }
      return ready.get(pick(ready)).priority() > running.priority();
    }

    @Override
    public long startDelayNanos(long ageNanos) {
      return ageNanos < WARM_UP.toNanos() && choices.chance(STARTS_LATE)
          ? choices.between(Duration.ZERO, WARM_UP).toNanos()
          : 0;
    }
  }
}
