package dev.kubesim.benchmarks;

import java.util.Locale;

/** A figure with its 95% interval. The figure and the upper end are infinite if only a lower bound is known. */
record Estimate(double value, double low, double high) {
  /** The interval takes the far ends of both, and so is wider than it need be. */
  Estimate over(Estimate divisor) {
    return new Estimate(value / divisor.value, low / divisor.high, high / divisor.low);
  }

  String format() {
    if (!Double.isFinite(value)) {
      return Double.isFinite(low) ? "over " + shown(low) : "unknown";
    }
    return shown(value) + " (" + shown(low) + (Double.isFinite(high) ? " to " + shown(high) : " or more") + ")";
  }

  private static String shown(double figure) {
    return String.format(Locale.ROOT, figure < 10 ? "%.1f" : "%,.0f", figure);
  }
}
