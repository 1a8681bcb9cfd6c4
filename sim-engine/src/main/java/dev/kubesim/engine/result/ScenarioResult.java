package dev.kubesim.engine.result;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The outcome of a search.
 *
 * @param runs how many were made, up to and including the first that did not hold
 * @param runsAsked {@code Integer.MAX_VALUE} for a search that only time bounds
 * @param seed that of the last of those runs
 * @param traceDigest of every run if all held; of the failing run, once shrunk, if one did not
 * @param failures each distinct one, beginning with that of the verdict
 * @param notApplicable built-in checks that never had anything to judge
 * @param warnings what the user should know about the search, though it changes no verdict
 */
public record ScenarioResult(String name, Verdict verdict, int runs, int runsAsked, long seed, String traceDigest,
    Observations coverage, SearchCoverage searchCoverage, List<FailureGroup> failures, List<String> notApplicable,
    List<String> warnings,
    Duration wallTime) {
  /** With these ahead of its own. */
  public ScenarioResult withWarnings(List<String> more) {
    return new ScenarioResult(name, verdict, runs, runsAsked, seed, traceDigest, coverage, searchCoverage, failures,
        notApplicable, Stream.concat(more.stream(), warnings.stream()).toList(), wallTime);
  }
}
