package dev.kubesim.cli;

import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.reports.internal.Finding;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The searches into one output folder that did not hold, and the scenarios that could not be run. Each stays in the
 * folder's reports until it has been tried again, so that one command cannot hide what another found.
 */
record Unresolved(List<Searched> searches, List<Refused> refusals) implements Serializable {
  static final Unresolved NONE = new Unresolved(List.of(), List.of());

  /** {@code replayFiles} are absolute, by the digest of each failure's trace. */
  record Searched(String file, ShardResult found, Shard shard, Map<String, String> replayFiles)
      implements
        Serializable {
    static Searched of(ShardResult found, Shard shard, Finding finding) {
      return new Searched(absolute(found.scenario().origin().file()), found, shard, finding.replayFiles().entrySet()
          .stream().collect(Collectors.toMap(Map.Entry::getKey, saved -> absolute(saved.getValue().toString()))));
    }

    Finding finding() {
      return new Finding(found.result().withWarnings(List.of("an earlier command found this, with --seed "
          + found.seed() + "; it stays in this report until that search is made again")),
          replayFiles.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, it -> Path.of(it.getValue()))));
    }

    /** Whether this has made the runs at which {@code earlier} stopped, or has failed as it did. */
    private boolean repeats(Searched earlier) {
      ScenarioResult now = found.result();
      ScenarioResult then = earlier.found.result();
      if (!file.equals(earlier.file) || !now.name().equals(then.name())) {
        return false;
      }
      boolean sameRuns = found.seed() == earlier.found.seed() && found.strategy() == earlier.found.strategy()
          && found.classpath().equals(earlier.found.classpath())
          && (shard.equals(earlier.shard) || shard.count() == 1);
      if (!(then.verdict() instanceof Verdict.Violated)) {
        return sameRuns;
      }
      List<String> broken = now.failures().stream().map(group -> group.failure().check()).toList();
      return sameRuns && then.failures().stream()
          .allMatch(group -> group.run() <= now.searchCoverage().runs() * (long) shard.count()
              || broken.contains(group.failure().check()));
    }

    /** Deleting a failure's replay files is how a user says that it has been dealt with. */
    private boolean isDismissed() {
      return !replayFiles.isEmpty() && replayFiles.values().stream().map(Path::of).noneMatch(Files::exists);
    }
  }

  /** {@code file} is empty if the error is about no one scenario, as with a missing shard. */
  record Refused(String file, String error) implements Serializable {}

  static String absolute(String file) {
    return Path.of(file).toAbsolutePath().normalize().toString();
  }

  /** Those that a later command, which found {@code now}, has not tried again. */
  Unresolved despite(Unresolved now) {
    List<String> tried =
        Stream.concat(now.searches.stream().map(Searched::file), now.refusals.stream().map(Refused::file)).toList();
    return new Unresolved(searches.stream().filter(
        earlier -> !earlier.isDismissed() && now.searches.stream().noneMatch(search -> search.repeats(earlier)))
        .toList(),
        refusals.stream().filter(earlier -> !earlier.file().isEmpty() && !tried.contains(earlier.file())
            && Files.exists(Path.of(earlier.file()))).toList());
  }

  /** These, and what did not hold of {@code now}. */
  Unresolved plus(Unresolved now) {
    List<Searched> all = new ArrayList<>(searches);
    now.searches.stream().filter(search -> !(search.found().result().verdict() instanceof Verdict.Held))
        .forEach(all::add);
    return new Unresolved(all, Stream.concat(refusals.stream(), now.refusals.stream()).toList());
  }

  int size() {
    return searches.size() + refusals.size();
  }
}
