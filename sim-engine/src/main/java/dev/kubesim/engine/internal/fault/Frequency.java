package dev.kubesim.engine.internal.fault;

/**
 * The most faults of one kind that a drawn plan has.
 *
 * @param perStep whether that many are allowed for each step and for the start, or else for the whole run
 */
public record Frequency(int most, boolean perStep) {
  static Frequency inARun(int most) {
    return new Frequency(most, false);
  }

  static Frequency forEachStep(int most) {
    return new Frequency(most, true);
  }

  public int mostIn(int steps) {
    return perStep ? most * (steps + 1) : most;
  }
}
