package dev.kubesim.runtime;

import java.time.Duration;
import java.util.List;
import java.util.Random;

/**
 * Seeded decisions. Give each kind of decision its own {@link #stream}, so that making one more or one fewer of a kind
 * does not change the others.
 *
 * <p>The generator is SplitMix64, spelled out here because saved replays depend on its exact output, which the JDK
 * promises only for the weaker {@link Random}.
 */
public final class Choices {
  private static final long GAMMA = 0x9e3779b97f4a7c15L;

  private final long seed;
  private long state;

  private Choices(long seed) {
    this.seed = seed;
    this.state = seed;
  }

  /** The root of all the streams of one seed. Equal seeds give equal decisions in every JVM. */
  public static Choices of(long seed) {
    return new Choices(seed);
  }

  /** An independent stream. It depends on this one's seed and on the name, not on what has been drawn so far. */
  public Choices stream(String name) {
    return stream(name.hashCode());
  }

  /** As {@link #stream(String)}, for streams that are numbered. */
  public Choices stream(long number) {
    return new Choices(scramble(scramble(seed + GAMMA) + number));
  }

  /** The next 64 random bits. */
  public long nextLong() {
    state += GAMMA;
    return scramble(state);
  }

  /** Uniform in [0, 1). */
  public double fraction() {
    return (nextLong() >>> 11) * 0x1.0p-53;
  }

  /** Uniform in [0, bound). */
  public int below(int bound) {
    if (bound <= 0) {
      throw new IllegalArgumentException("bound must be positive, not " + bound);
    }
    return (int) (fraction() * bound);
  }

  /** True with this probability, from 0 to 1. */
  public boolean chance(double probability) {
    return fraction() < probability;
  }

  /** One of the options, each as likely as the others. There must be at least one. */
  public <T> T oneOf(List<T> options) {
    return options.get(below(options.size()));
  }

  /** Uniform in [least, most]. */
  public Duration between(Duration least, Duration most) {
    return least.plusNanos((long) (fraction() * (double) most.minus(least).toNanos()));
  }

  /** In [least, most], with each order of magnitude as likely as any other. {@code least} must be positive. */
  public Duration acrossScales(Duration least, Duration most) {
    double ratio = (double) most.toNanos() / (double) least.toNanos();
    return Duration.ofNanos((long) ((double) least.toNanos() * StrictMath.pow(ratio, fraction())));
  }

  /** Spreads the bits of {@code value}: a one-to-one function whose neighbouring inputs give unrelated outputs. */
  public static long scramble(long value) {
    long bits = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
