package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.runtime.Choices;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Values that were seen lately, by their hashes. Every run of a scenario sends much the same objects, so a pure
 * function that keeps its results here is seldom worked out twice. No answer may depend on what is found.
 *
 * <p>Threads may race for a place: the values are immutable, and a lost one is only made again.
 */
public final class Recent<T> {
  /** The weight of the heaviest tree that is worth keeping here. It bounds the memory that is held. */
  public static final int HEAVIEST = 16_384;

  private final @Nullable Object[] values;

  /** The capacity is a power of two. */
  public Recent(int capacity) {
    this.values = new Object[capacity];
  }

  /** A value that was kept under this hash, or under another. The caller must see whether it is the one wanted. */
  @SuppressWarnings("unchecked") // Only keep stores values.
  public @Nullable T candidate(int hash) {
    return (T) values[place(hash)];
  }

  public T keep(int hash, T value) {
    values[place(hash)] = value;
    return value;
  }

  /** An earlier value that nothing can tell from this one, or else this one. */
  public T share(T value, BiPredicate<T, T> alike) {
    int hash = value.hashCode();
    T known = candidate(hash);
    return known != null && alike.test(known, value) ? known : keep(hash, value);
  }

  public boolean has(T value) {
    return value.equals(candidate(value.hashCode()));
  }

  private int place(int hash) {
    return (int) Choices.scramble(hash) & (values.length - 1);
  }
}
