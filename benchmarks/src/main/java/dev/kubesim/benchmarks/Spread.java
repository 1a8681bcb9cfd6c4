package dev.kubesim.benchmarks;

import java.util.stream.DoubleStream;

/** The middle of some measurements, and the range of the middle four fifths of them. */
record Spread(double low, double median, double high) {
  static Spread of(DoubleStream measurements) {
    double[] sorted = measurements.sorted().toArray();
    return new Spread(sorted[sorted.length / 10], sorted[sorted.length / 2],
        sorted[sorted.length - 1 - sorted.length / 10]);
  }
}
