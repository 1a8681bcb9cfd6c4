package dev.kubesim.apiserver.internal.lazy;

import dev.kubesim.runtime.SimulatorBug;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The items of a JSON array that are worked out when they are first read, on any thread. There is at least one. Nothing
 * here shows whether they have been read, so a reader cannot change what anybody else is told.
 */
public class PendingItems<T> extends AbstractList<T> implements RandomAccess {
  private final long weight;
  private final int depth;
  private @Nullable Supplier<List<T>> source;
  private volatile @Nullable List<T> items;

  /** {@code weight} and {@code depth} are estimates, and stand for the array's own. */
  public PendingItems(long weight, int depth, Supplier<List<T>> source) {
    this.weight = weight;
    this.depth = depth;
    this.source = source;
  }

  public long weight() {
    return weight;
  }

  public int depth() {
    return depth;
  }

  @Override
  public boolean isEmpty() {
    return false;
  }

  @Override
  public int size() {
    return items().size();
  }

  @Override
  public T get(int index) {
    return items().get(index);
  }

  private List<T> items() {
    List<T> known = items;
    return known != null ? known : workOut();
  }

  private synchronized List<T> workOut() {
    List<T> known = items;
    if (known == null) {
      known = Objects.requireNonNull(source).get();
      if (known.isEmpty()) {
        throw new SimulatorBug("an array that was promised items has none");
      }
      items = known;
      source = null;
    }
    return known;
  }
}
