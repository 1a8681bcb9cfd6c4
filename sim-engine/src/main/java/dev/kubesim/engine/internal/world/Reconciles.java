package dev.kubesim.engine.internal.world;

import dev.kubesim.engine.result.Figure;
import java.util.EnumMap;
import java.util.Map;

/** Counts the reconciles of a run, and how long and deep their queues got. */
public final class Reconciles {
  private final Map<Figure, Long> peaks = new EnumMap<>(Figure.class);
  private int count;

  public int nextNumber() {
    return ++count;
  }

  public int count() {
    return count;
  }

  /** A reconcile's subject leaves a queue, where it was one of {@code depth}. */
  public void dequeued(long waitedNanos, int depth) {
    peaks.merge(Figure.QUEUE_WAIT, waitedNanos, Math::max);
    peaks.merge(Figure.QUEUE_DEPTH, (long) depth, Math::max);
  }

  public Map<Figure, Long> peaks() {
    return peaks;
  }
}
