package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.replay.Replayed;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Replay files that release ebb740c saved, less their traces and logs. Never save them anew: they are here to show that
 * a kept replay goes on guarding when schedules change.
 */
class SavedReplaysTest {
  static List<Path> files() {
    return ScenarioFiles.findWithReplays(List.of(Path.of("replays"), Path.of("libraries"))).stream()
        .filter(ReplayFiles::isReplay).toList();
  }

  @Test
  void noneIsMissing() {
    assertThat(files()).hasSize(32);
  }

  @ParameterizedTest
  @MethodSource("files")
  void itStillShowsItsBug(Path file) {
    Replay replay = ReplayFiles.read(file);

    Replayed replayed =
        new Replayed(replay, Samples.replayed(here(replay), replay.plan(), Search.Options.DEFAULT_REPLAY_RUNS));

    assertThat(Samples.report(replayed.result())).startsWith("FAILED").contains("check \"" + replay.check() + "\"");
    assertThat(replayed.account()).containsAnyOf("the bug is still there", "identical");
  }

  /** Their class paths are relative to the project's root, and a test runs in its module. */
  private static Scenario here(Replay replay) {
    List<Path> entries =
        replay.classpath().isEmpty() ? replay.scenario().controllers().getFirst().classpath() : replay.classpath();
    JsonArray classpath = JsonArray.copyOf(
        entries.stream().map(entry -> Json.of(Path.of("..").resolve(entry).toAbsolutePath().normalize().toString()))
            .toList());
    JsonObject document = ScenarioFiles.toDocument(replay.scenario());
    return ScenarioFiles.fromDocument(document.withPath(document.object("spec").array("controllers")
        .mapObjects(controller -> controller.with("classpath", classpath)), "spec", "controllers"), "a saved replay");
  }
}
