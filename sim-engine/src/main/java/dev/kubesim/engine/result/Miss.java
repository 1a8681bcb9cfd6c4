package dev.kubesim.engine.result;

import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;

/**
 * Whether something that a scenario counts on has happened, such as a selector matching an object. One run in which it
 * did is enough for a whole search.
 *
 * @param what the words for its not having happened
 * @param details more lines, such as a stack; may be empty
 */
public record Miss(Weight weight, String what, String details) implements Serializable {
  /** It happened. */
  public static final Miss NONE = new Miss(Weight.NONE, "", "");

  /** What follows for a search in which it never happens, from the least to the most. */
  public enum Weight {
    NONE, WARNING,
    /** A check of the scenario's could not have failed. */
    CHECK_IS_EMPTY,
    /** No controller reconciled or wrote. */
    NOTHING_HAPPENED,
    /** A controller never worked, which also explains any empty check. */
    CONTROLLER_NEVER_WORKED
  }

  public static Miss warning(String what) {
    return new Miss(Weight.WARNING, what, "");
  }

  /** The first of the heaviest. */
  public static Miss worst(Collection<Miss> misses) {
    return misses.stream().max(Comparator.comparing(Miss::weight)).orElse(NONE);
  }

  /** The lighter of the two. It is the same in either order, so that shards add up to one search. */
  public Miss and(Miss other) {
    Comparator<Miss> order =
        Comparator.comparing(Miss::weight).thenComparing(Miss::what).thenComparing(Miss::details);
    return order.compare(this, other) <= 0 ? this : other;
  }
}
