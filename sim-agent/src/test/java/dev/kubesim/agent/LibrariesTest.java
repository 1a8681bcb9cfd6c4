package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Joins;
import dev.kubesim.agent.guests.Pids;
import dev.kubesim.agent.guests.Spinner;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.Patch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LibrariesTest {
  @Test
  void aFrameworksBusyWaitLetsOtherThreadsRun() {
    Libraries libraries = new Libraries(_ -> false, Spinner.class.getName()::equals, _ -> false, _ -> false, List.of());
    try (Harness harness = new Harness(1, Application.load(List.of(Path.of("target/test-classes")), libraries))) {
      harness.launch("one", Spinner.class);

      assertThat(harness.runFor(Duration.ofSeconds(1))).containsExactly("true");
    }
  }

  @Test
  void aRememberedFunctionRunsOnceForEachListOfArguments() {
    Libraries libraries = new Libraries(Joins.class.getName()::equals, _ -> false, _ -> false, _ -> false,
        List.of(new Patch.Remembered(Joins.class.getName(), "join")));
    try (Harness harness = new Harness(1, Application.load(List.of(Path.of("target/test-classes")), libraries))) {
      harness.launch("one", Joins.class);

      assertThat(harness.runFor(Duration.ofSeconds(1))).startsWith("joining", "joining", "joining", "a/b a/b ab a/null",
          "joining", "a/c a/b");
    }
  }

  @Test
  void initialisingASharedClassIsNoWorkOfTheProcessUnlessThatLoadedIt() {
    Libraries libraries = new Libraries(Pids.Library.class.getName()::equals, _ -> false, _ -> false,
        _ -> false, List.of());
    try (Harness harness = new Harness(1, Application.load(List.of(Path.of("target/test-classes")), libraries))) {
      harness.launch("one", Pids.class);

      assertThat(harness.runFor(Duration.ofSeconds(1))).startsWith("1 " + ProcessHandle.current().pid());

      harness.lines.clear();
      harness.launch("two", Pids.Launcher.class);

      assertThat(harness.runFor(Duration.ofSeconds(1))).startsWith("1 1");
    }
  }
}
