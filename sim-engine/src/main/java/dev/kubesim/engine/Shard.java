package dev.kubesim.engine;

import java.io.Serializable;

/**
 * One of several parts of a search: every {@code count}th block of its runs.
 *
 * @param index counted from 0 or from 1; 0 and {@code count} are the same shard
 */
public record Shard(int index, int count) implements Serializable {
  public static final Shard WHOLE = new Shard(1, 1);

  private static final int MOST = 10_000;

  public Shard {
    if (count < 1 || count > MOST || index < 0 || index > count) {
      throw new IllegalArgumentException("a shard is I/N, with N from 1 to " + MOST + " and I from 0 to N");
    }
  }

  /** Reads {@code I/N}, or throws {@link IllegalArgumentException}. */
  public static Shard parse(String text) {
    if (!text.matches("\\d{1,9}/\\d{1,9}")) {
      throw new IllegalArgumentException("a shard is I/N, such as 2/4");
    }
    int slash = text.indexOf('/');
    return new Shard(Integer.parseInt(text.substring(0, slash)), Integer.parseInt(text.substring(slash + 1)));
  }

  /** Its first block, counted from 0. */
  int firstBlock() {
    return Math.floorMod(index - 1, count);
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
