package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.FileUser;
import dev.kubesim.agent.internal.Disk;
import dev.kubesim.agent.internal.Mount;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.agent.internal.Volume;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  @TempDir
  Path folder;

  @Test
  void everyWayOfWritingBehavesAsOnARealDiskAndLeavesItAlone() throws Exception {
    Path root = folder.toRealPath();
    Files.writeString(root.resolve("given"), "as it was");

    List<String> simulated = Harness.run(FileUser.class, "tour", root.toString());

    assertThat(root.toFile().list()).containsExactly("given");
    assertThat(root.resolve("given")).hasContent("as it was");
    assertThat(simulated).containsExactlyElementsOf(FileUser.tour(root));
  }

  @Test
  void namesTimesAndListingsOweNothingToTheMachine() throws IOException {
    for (String name : List.of("b", "c", "a")) {
      Files.createFile(folder.resolve(name));
    }

    List<String> lines = Harness.run(FileUser.class, "names", folder.toString());

    assertThat(lines).isEqualTo(Harness.run(FileUser.class, "names", folder.toString())).startsWith("direct")
        .containsSequence("2030-01-01T00:00:01.5Z", "[0, a, b, c]", "/home/kubesim/app/x", "/home/kubesim/app/x", "2",
            "true");
    assertThat(lines.get(1)).matches("/tmp/a\\d+\\.txt");
    assertThat(Path.of(lines.get(1))).doesNotExist();
  }

  @Test
  void aJarThatOneRunMakesIsNotTheNextRunsJar() {
    assertThat(Harness.run(FileUser.class, "zip", folder.toString(), "one")).containsExactly("one");
    assertThat(Harness.run(FileUser.class, "zip", folder.toString(), "two")).containsExactly("two");
  }

  @Test
  void aProjectedVolumeIsReadOnlyAndChangesUnderItsWatcherButNotUnderASubPath() {
    try (Harness harness = new Harness(1)) {
      Volume volume = Volume.empty();
      volume.project(level("info"), harness.loop.instant());
      harness.launch("a", new Disk(
          List.of(Mount.readOnly("/etc/app/config", volume), new Mount("/etc/fixed", volume, "level", true)), false),
          FileUser.class, "follow", "/etc/app/config");
      for (String level : List.of("info", "debug")) {
        harness.runFor(MINUTE);
        volume.project(level(level), harness.loop.instant());
      }

      assertThat(harness.runFor(MINUTE)).containsExactly(
          "java.nio.file.FileSystemException: /etc/app/config/level: Read-only file system", "info info", "..data",
          "debug info");
    }
  }

  @Test
  void onlyAVolumeOutlivesItsProcess() {
    Disk disk = new Disk(List.of(Mount.writable("/data", Volume.empty())), false);
    try (Harness harness = new Harness(1)) {
      for (Disk each : List.of(disk, disk, new Disk(disk.mounts(), true))) {
        harness.launch("a", each, FileUser.class, "count", "/data");
        harness.runFor(MINUTE);
      }

      assertThat(harness.lines).containsExactly("2 /tmp/mine", "a exited 0", "3 /tmp/mine", "a exited 0",
          "4 java.nio.file.FileSystemException: /tmp/mine: Read-only file system", "a exited 0");
    }
  }

  @Test
  void aLockOnASharedVolumeIsHeldUntilItsProcessDies() {
    Disk disk = new Disk(List.of(Mount.writable("/data", Volume.empty())), false);
    try (Harness harness = new Harness(1)) {
      SimProcess first = harness.launch("a", disk, FileUser.class, "lock", "/data");
      harness.runFor(MINUTE);
      harness.launch("b", disk, FileUser.class, "lock", "/data");
      assertThat(harness.runFor(MINUTE)).containsExactly("a has it", "a true", "b waits");

      first.kill();

      assertThat(harness.runFor(MINUTE)).endsWith("b true");
    }
  }

  @Test
  void aVolumeOverTheClassPathHidesNoCode() {
    Disk disk = new Disk(List.of(Mount.writable(Path.of("").toAbsolutePath().toString(), Volume.empty())), false);
    try (Harness harness = new Harness(1, Harness.load())) {
      harness.launch("a", disk, FileUser.class, "edits",
          Path.of("target/test-classes/dev/kubesim/agent/guests").toAbsolutePath().toString());

      assertThat(harness.runFor(MINUTE)).anyMatch(line -> line.startsWith("/FileUser.class "));
    }
  }

  @Test
  void aProgramIsMissingAsFromAnImage() {
    assertThat(Harness.run(FileUser.class, "program", "")).containsExactly("lacked helm",
        "java.io.IOException: Cannot run program \"helm\": Exec failed, error: 2 (No such file or directory)");
  }

  private static Map<String, byte[]> level(String level) {
    return Map.of("level", level.getBytes(StandardCharsets.UTF_8));
  }
}
