package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Crashable;
import dev.kubesim.agent.guests.Finalizing;
import dev.kubesim.agent.guests.Processes;
import dev.kubesim.agent.internal.SimProcess;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessesTest {
  @Test
  void replicasShareNoStaticsPropertiesOrEnvironment() {
    try (Harness harness = new Harness(1)) {
      harness.launch("a", Processes.class, "statics");
      harness.launch("b", Processes.class, "statics");
      assertThat(harness.runFor(Duration.ofMinutes(1))).containsExactlyInAnyOrder("[11, [a], [a], 1, null, a]",
          "[11, [b], [b], 1, null, b]");
    }
  }

  @Test
  void eachProcessHasItsOwnLocaleZoneAndManagementBeans() {
    try (Harness harness = new Harness(1)) {
      harness.launch("a", Processes.class, "defaults");
      harness.runFor(Duration.ofMinutes(1));
      harness.launch("b", Processes.class, "defaults");
      assertThat(harness.runFor(Duration.ofMinutes(1))).containsExactly(
          "[en_US Z, 0,5, Asia/Tokyo, 1@a, 2030-01-01T00:00:00Z, 250]",
          "[en_US Z, 0,5, Asia/Tokyo, 1@b, 2030-01-01T00:01:00Z, 250]");
    }
  }

  @Test
  void aVarHandleReachesTheStaticFieldOfItsOwnProcess() {
    try (Harness harness = new Harness(1)) {
      harness.launch("a", Processes.class, "handle");
      harness.launch("b", Processes.class, "handle");
      assertThat(harness.runFor(Duration.ofMinutes(1))).containsExactlyInAnyOrder("true a", "true b");
    }
  }

  @Test
  void replicasDoNotShareTheLockOfAClass() {
    try (Harness harness = new Harness(1)) {
      harness.launch("a", Processes.class, "classLock");
      harness.runFor(Duration.ofMinutes(1));
      harness.launch("b", Processes.class, "classLock");
      assertThat(harness.runFor(Duration.ofMinutes(1))).containsExactly("a locked true", "b locked true");
    }
  }

  @Test
  void exitRunsHooksAndEndsOnlyItsProcess() {
    try (Harness harness = new Harness(1)) {
      SimProcess other = harness.launch("a", Processes.class, "classLock");
      harness.runFor(Duration.ofSeconds(1));
      harness.launch("b", Processes.class, "exit");
      assertThat(harness.runFor(Duration.ofMinutes(1))).containsExactly("a locked true", "hook", "b exited 7");
      assertThat(other.isAlive()).isTrue();
    }
  }

  @Test
  void aFinalizerRunsOnlyIfItsProcessCallsIt() throws ReflectiveOperationException {
    assertThat(Harness.run(Finalizing.class)).startsWith("true");

    Class<?> type = Harness.GUESTS.classLoader().loadClass(Finalizing.class.getName());
    Object dropped = type.getConstructor().newInstance();
    type.getMethod("finalize").invoke(dropped);
    assertThat(type.getField("isFinalized").get(dropped)).isEqualTo(false);
  }

  @Test
  void aCrashRunsNoMoreCodeAndLeavesNothingReachable() {
    List<String> afterwards = new ArrayList<>();
    WeakReference<Object> ballast = crash(afterwards);
    System.gc();
    assertThat(afterwards).containsExactly("locked");
    assertThat(ballast.get()).isNull();
  }

  private static WeakReference<Object> crash(List<String> afterwards) {
    Object ballast = new Object();
    try (Harness harness = new Harness(1)) {
      SimProcess process = harness.launch("a", Processes.class, "classLock");
      process.post(() -> {
        try {
          Harness.GUESTS.classLoader().loadClass(Crashable.class.getName()).getMethod("start", List.class, Object.class)
              .invoke(null, afterwards, ballast);
        } catch (ReflectiveOperationException e) {
          throw new AssertionError(e);
        }
      });
      harness.runFor(Duration.ofSeconds(1));
      process.kill();
      harness.runFor(Duration.ofMinutes(5));
    }
    return new WeakReference<>(ballast);
  }

  @Test
  void aPortCanBeOpenedWithoutTouchingTheHost() {
    assertThat(Harness.run(Processes.class, "healthPort")).containsExactly("8080 8081");
  }

  @ParameterizedTest
  @CsvSource({"connect, a connection to database.invalid:5432", "request, a connection to billing.invalid:80"})
  void reachingOutFailsByName(String program, String name) {
    assertThat(Harness.run(Processes.class, program)).first().isEqualTo("unsupported: " + name);
  }
}
