package dev.kubesim.apiserver.json;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shares the strings and numbers that recur, which would otherwise be a quarter of a large cluster's heap. */
final class SharedScalars {
  private static final int LONGEST_SHARED = 80;
  private static final Json.Int[] SMALL = IntStream.range(0, 1024).mapToObj(Json.Int::new).toArray(Json.Int[]::new);
  /** Threads may race for a place: the values are immutable, and a lost one is only made again. */
  private static final Json.@Nullable Text[] LATEST = new Json.Text[4096];

  private SharedScalars() {}

  static Json.Text text(String value) {
    if (value.length() > LONGEST_SHARED) {
      return new Json.Text(value);
    }
    int hash = value.hashCode();
    int place = (hash ^ (hash >>> 12)) & (LATEST.length - 1);
    Json.Text known = LATEST[place];
    if (known == null || !known.value().equals(value)) {
      known = new Json.Text(value);
      LATEST[place] = known;
    }
    return known;
  }

  static Json.Int integer(long value) {
    return value >= 0 && value < SMALL.length ? SMALL[(int) value] : new Json.Int(value);
  }
}
