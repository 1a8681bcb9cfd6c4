package dev.kubesim.engine.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/**
 * What one or more runs of an exploration varied, and found.
 *
 * @param fields those of the resources' specs, down to a depth of four, such as {@code WebApp.spec.replicas}
 * @param edited those of them that a run edited
 * @param variations how many runs had each of them; 0 for one that no run had
 * @param inapplicable those that no run could have, each with what it needs
 * @param findings by name
 * @param accepted the names of the findings that were met, and accepted
 * @param lines for each of the operator's source files, those that it has and those that ran
 */
public record Explored(SortedSet<String> fields, SortedSet<String> edited, SortedMap<String, Integer> variations,
    SortedMap<String, String> inapplicable, SortedMap<String, Needs> findings, SortedSet<String> accepted,
    SortedMap<String, Lines> lines) {

  /** For runs that are no part of an exploration. */
  public static final Explored NONE = empty();

  /**
   * The least that a finding takes.
   *
   * @param name what it is accepted by, such as {@code history:Service.metadata.labels}
   * @param names the variations and the faults that are left after shrinking
   * @param run the first that met it, counted from 1
   */
  public record Needs(String name, List<String> names, String traceDigest, int run) {}

  /** The numbers of lines in one source file. */
  public record Lines(SortedSet<Integer> all, SortedSet<Integer> ran) {}

  /** One to fill in. */
  public static Explored empty() {
    return new Explored(new TreeSet<>(), new TreeSet<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>(),
        new TreeSet<>(), new TreeMap<>());
  }

  /** Whether accepting one name accepts a finding: it is the finding's own, or ends where a part of that does. */
  public static boolean covers(String accepted, String finding) {
    return finding.equals(accepted) || finding.startsWith(accepted + ":") || finding.startsWith(accepted + ".");
  }

  public boolean isExploration() {
    return !variations.isEmpty();
  }

  public Optional<Needs> needsOf(Failure failure) {
    return findings.values().stream().filter(it -> it.traceDigest().equals(failure.traceDigest())).findFirst();
  }

  public Explored plus(Explored other) {
    if (!other.isExploration()) {
      return this;
    }
    return new Explored(union(fields, other.fields), union(edited, other.edited),
        merged(variations, other.variations, Integer::sum), merged(inapplicable, other.inapplicable, (one, _) -> one),
        merged(findings, other.findings, (one, next) -> one.run() <= next.run() ? one : next),
        union(accepted, other.accepted), merged(lines, other.lines,
            (one, next) -> new Lines(union(one.all(), next.all()), union(one.ran(), next.ran()))));
  }

  private static <T> SortedSet<T> union(SortedSet<T> one, SortedSet<T> other) {
    if (one.containsAll(other)) {
      return one;
    }
    SortedSet<T> all = new TreeSet<>(one);
    all.addAll(other);
    return all;
  }

  private static <T> SortedMap<String, T> merged(Map<String, T> one, Map<String, T> other, BinaryOperator<T> both) {
    SortedMap<String, T> all = new TreeMap<>(one);
    other.forEach((name, value) -> all.merge(name, value, both));
    return all;
  }
}
