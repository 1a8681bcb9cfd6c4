package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.Observations;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.SearchCoverage;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.runtime.SimulatorBug;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What some runs of one search add up to. Runs are numbered over the whole search, so shards add up to it too. */
public final class Totals implements Serializable {
  private static final BigInteger MODULUS = BigInteger.ONE.shiftLeft(256);

  /** A run, counted from 1. */
  record Numbered(int run, RunResult result) implements Serializable {
    boolean held() {
      return result.verdict() instanceof Verdict.Held;
    }
  }

  private final Map<String, FailureGroup> failures;
  private final Set<Integer> behaviours;
  private final BitSet made;
  private BigInteger digest;
  private Observations coverage;
  /** The first that did not hold, or else the last. */
  private @Nullable Numbered deciding;
  /** The last run that one search would have made, given the verdicts. */
  private int horizon;
  private int aimed;
  private Duration wallTime;
  private String gap;

  public Totals() {
    this(new HashMap<>(), new HashSet<>(), new BitSet(), BigInteger.ZERO, Observations.NONE, null, Integer.MAX_VALUE, 0,
        Duration.ZERO, "");
  }

  /** As a shard file holds it. */
  private Totals(Map<String, FailureGroup> failures, Set<Integer> behaviours, BitSet made, BigInteger digest,
      Observations coverage, @Nullable Numbered deciding, int horizon, int aimed, Duration wallTime,
      String gap) {
    this.failures = failures;
    this.behaviours = behaviours;
    this.made = made;
    this.digest = digest;
    this.coverage = coverage;
    this.deciding = deciding;
    this.horizon = horizon;
    this.aimed = aimed;
    this.wallTime = wallTime;
    this.gap = gap;
  }

  public void add(int run, WorkerReply.Ran ran) {
    RunResult result = ran.result();
    made.set(run - 1);
    digest = digest.add(hash(run + " " + result.traceDigest())).mod(MODULUS);
    coverage = coverage.plus(result.coverage());
    behaviours.addAll(ran.behaviours());
    aimed += ran.aimed() ? 1 : 0;
    decide(new Numbered(run, result));
    if (result.verdict() instanceof Verdict.Violated(var failure)) {
      group(ran.group(), new FailureGroup(failure, run, result.seed(), 1));
    }
  }

  /** The sum of several shards. Failures past where one search would have stopped are set apart. */
  public static Totals sum(List<Totals> shards) {
    Totals all = new Totals();
    all.horizon = shards.stream().mapToInt(shard -> shard.horizon).min().orElse(Integer.MAX_VALUE);
    for (Totals shard : shards) {
      all.made.or(shard.made);
      all.digest = all.digest.add(shard.digest).mod(MODULUS);
      all.coverage = all.coverage.plus(shard.coverage);
      all.behaviours.addAll(shard.behaviours);
      all.aimed += shard.aimed;
      all.wallTime = Collections.max(List.of(all.wallTime, shard.wallTime));
      all.gap = all.gap.isEmpty() ? shard.gap : all.gap;
      Optional.ofNullable(shard.deciding).ifPresent(all::decide);
      shard.failures.forEach(all::group);
    }
    return all;
  }

  private void decide(Numbered run) {
    Numbered before = deciding;
    if (before == null
        || (run.held() ? before.held() && run.run() > before.run() : before.held() || run.run() < before.run())) {
      deciding = run;
    }
  }

  private void group(String name, FailureGroup more) {
    failures.merge(name, more, (one, other) -> {
      FailureGroup first = one.run() < other.run() ? one : other;
      boolean both = Math.max(one.run(), other.run()) <= horizon;
      return both ? new FailureGroup(first.failure(), first.run(), first.seed(), one.count() + other.count()) : first;
    });
  }

  private static BigInteger hash(String text) {
    try {
      return new BigInteger(1, MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.US_ASCII)));
    } catch (NoSuchAlgorithmException e) {
      throw new SimulatorBug("every JDK has SHA-256", e);
    }
  }

  /** A verdict ended the search with this run. */
  public void haltedAt(int run) {
    horizon = Math.min(horizon, run);
  }

  /** Runs that were asked for are missing, so that those which held are no pass. */
  public void incomplete(String why) {
    gap = why;
  }

  public void took(Duration time) {
    wallTime = time;
  }

  String gap() {
    return gap;
  }

  Optional<Numbered> deciding() {
    return Optional.ofNullable(deciding);
  }

  List<FailureGroup> failures(boolean withinHorizon) {
    return failures.values().stream().filter(group -> (group.run() <= horizon) == withinHorizon)
        .sorted(Comparator.comparingInt(FailureGroup::run)).toList();
  }

  String digest() {
    return "%064x".formatted(digest);
  }

  Observations coverage() {
    return coverage;
  }

  SearchCoverage searchCoverage() {
    return new SearchCoverage(made.cardinality(), made.get(0, horizon).cardinality(), aimed, behaviours.size());
  }

  Duration wallTime() {
    return wallTime;
  }
}
