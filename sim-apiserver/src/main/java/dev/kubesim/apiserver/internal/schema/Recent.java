package dev.kubesim.apiserver.internal.schema;

import dev.kubesim.runtime.Choices;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Immutable values that were seen lately, so that those which are alike can be one object. Any thread may use it. */
public final class Recent<T> {
  private final AtomicReferenceArray<@Nullable T> values;
  private final BiPredicate<T, T> alike;

  /** Values that are {@code alike} must be equal, and nothing may be able to tell them apart. */
  public Recent(int capacity, BiPredicate<T, T> alike) {
    this.values = new AtomicReferenceArray<>(capacity);
    this.alike = alike;
  }

  public boolean has(T value) {
    T known = values.get(place(value));
    return known != null && alike.test(known, value);
  }

  /** An earlier value that is like this one, or else this one. */
  public T share(T value) {
    int place = place(value);
    T known = values.get(place);
    if (known != null && alike.test(known, value)) {
      return known;
    }
    values.set(place, value);
    return value;
  }

  private int place(T value) {
    return Math.floorMod(Choices.scramble(value.hashCode()), values.length());
  }
}
