package dev.kubesim.reports.internal;

import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.replay.Replayed;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A scenario's result, and where its failures were saved.
 *
 * @param replayFiles by the digest of each failure's trace
 */
public record Finding(ScenarioResult result, Map<String, Path> replayFiles) {
  /** Saves a replay file for each failure. One that cannot be saved costs only that file. */
  public static Finding saved(ScenarioResult result, Scenario scenario, List<Path> classpath, Path folder,
      Consumer<IOException> onError) {
    Map<String, Path> files = new HashMap<>();
    try {
      for (FailureGroup group : result.failures()) {
        files.put(group.failure().traceDigest(), ReplayFiles.write(folder, scenario, classpath, group.failure()));
      }
    } catch (IOException e) {
      onError.accept(e);
    }
    return new Finding(result, Map.copyOf(files));
  }

  /** A failure of the saved plan has its file already. One of a plan around it is saved in {@code folder}. */
  public static Finding replayed(Replayed replayed, Path file, List<Path> classpath, Path folder,
      Consumer<IOException> onError) {
    ScenarioResult result = replayed.result();
    if (result.failures().isEmpty() || replayed.savedPlanFailed()) {
      return new Finding(result, Map.of(result.traceDigest(), file));
    }
    Failure found = result.failures().getFirst().failure();
    try {
      return new Finding(result, Map.of(found.traceDigest(), ReplayFiles.write(folder, replayed.replay().scenario(),
          classpath, replayed.replay().standInsFor().map(found::savedAs).orElse(found))));
    } catch (IOException e) {
      onError.accept(e);
      return new Finding(result, Map.of(found.traceDigest(), file));
    }
  }

  public Optional<Path> replayFile(Failure failure) {
    return Optional.ofNullable(replayFiles.get(failure.traceDigest()));
  }

  /** As JSON spells it. */
  public String verdict() {
    return switch (result.verdict()) {
      case Verdict.Held _ -> "held";
      case Verdict.Violated _ -> "violated";
      case Verdict.Inconclusive _ -> "inconclusive";
    };
  }

  public boolean held() {
    return result.verdict() instanceof Verdict.Held;
  }
}
