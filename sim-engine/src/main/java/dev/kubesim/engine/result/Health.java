package dev.kubesim.engine.result;

import java.io.Serializable;
import java.time.Duration;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * How hard the controllers under test worked, over one or more runs.
 *
 * @param figures without those that could not be seen, such as the reconciles of a plain fabric8 controller
 * @param requests Leases and Events included
 * @param permissions what RBAC had to allow
 */
public record Health(int runs, Duration virtualTime, SortedMap<Figure, Amount> figures,
    SortedMap<Access, Amount> requests, SortedSet<Access> permissions) implements Serializable {

  public static final Health NONE = new Health(0, Duration.ZERO, new TreeMap<>(), new TreeMap<>(), new TreeSet<>());

  /** A figure's sum over all runs, and its highest in any one. */
  public record Amount(double total, long most) implements Serializable {
    public static Amount of(long inOneRun) {
      return new Amount((double) inOneRun, inOneRun);
    }

    Amount plus(Amount other) {
      return new Amount(total + other.total, Math.max(most, other.most));
    }
  }

  /**
   * A controller's use of a verb on a resource, as RBAC spells them.
   *
   * @param resource such as {@code pods} or {@code webapps/status}
   */
  public record Access(String controller, String group, String resource, String verb)
      implements
        Comparable<Access>,
        Serializable {
    private static final Comparator<Access> ORDER =
        Comparator.comparing(Access::controller).thenComparing(Access::group)
            .thenComparing(Access::resource).thenComparing(Access::verb);

    @Override
    public int compareTo(Access other) {
      return ORDER.compare(this, other);
    }
  }

  public double mean(Amount amount) {
    return amount.total() / runs;
  }

  public Health plus(Health other) {
    SortedSet<Access> needed = new TreeSet<>(permissions);
    needed.addAll(other.permissions);
    return new Health(runs + other.runs, virtualTime.plus(other.virtualTime), sum(figures, other.figures),
        sum(requests, other.requests), needed);
  }

  private static <K> SortedMap<K, Amount> sum(SortedMap<K, Amount> one, SortedMap<K, Amount> other) {
    SortedMap<K, Amount> all = new TreeMap<>(one);
    other.forEach((key, amount) -> all.merge(key, amount, Amount::plus));
    return all;
  }
}
