package dev.kubesim.engine.internal.fault;

import static dev.kubesim.engine.internal.fault.Bench.MAPS;
import static dev.kubesim.engine.internal.fault.Bench.atFirst;
import static dev.kubesim.engine.internal.fault.Bench.atOnce;
import static dev.kubesim.engine.internal.fault.Bench.creation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessFaultsTest {
  private static Fault failover(boolean cutOff, boolean racesBack) {
    return new Fault.Failover(Bench.nth(0), Fault.Moment.AFTER_REPLY, cutOff, racesBack, Duration.ofSeconds(10));
  }

  @ParameterizedTest
  @CsvSource({"BEFORE_REQUEST, false, false", "BEFORE_REPLY, true, false", "AFTER_REPLY, true, true"})
  void aCrashComesAtItsMomentAndTheProcessIsBackUnderItsName(Fault.Moment moment, boolean lands, boolean answered) {
    Bench bench = Bench.armedWith(new Fault.Crash(Bench.nth(1), moment, 0, Duration.ofSeconds(3)));

    Bench.Heard heard = bench.send(creation("a"));

    assertThat(bench.stored(MAPS + "/a").isPresent()).isEqualTo(lands);
    assertThat(heard.words).hasSize(answered ? 1 : 0);
    bench.run(2.9);
    assertThat(bench.running()).isEmpty();
    bench.run(0.1);
    assertThat(bench.running()).containsExactly("op-0");
  }

  @Test
  void aKilledLeaderStaysDownUntilARivalHasTakenOver() {
    Bench bench = new Bench(2, failover(false, false));
    String leader = bench.leader();

    bench.arm().run(24);

    assertThat(bench.running()).containsExactly(bench.leader()).doesNotContain(leader);
    bench.run(2);
    assertThat(bench.running()).hasSize(2);
  }

  @Test
  void aLeaderThatRacesBackStartsBeforeItsRivalsClaimLands() {
    Bench bench = new Bench(2, failover(false, true));
    String leader = bench.leader();

    bench.arm();
    while (bench.leader().equals(leader) && bench.world.nanos() < Duration.ofMinutes(1).toNanos()) {
      bench.run(0.001);
    }

    assertThat(bench.leader()).isNotEqualTo(leader);
    assertThat(bench.running()).hasSize(2);
    assertThat(bench.told()).last().asString().startsWith("starts " + leader + " again");
  }

  @Test
  void aLeaderThatIsCutOffLivesOnUntilItMissesItsDeadline() {
    Bench bench = new Bench(2, failover(true, false));
    String leader = bench.leader();

    bench.arm().run(8);
    assertThat(bench.events(Event.Ended.class)).isEmpty();
    bench.run(3);

    assertThat(bench.events(Event.Ended.class)).singleElement().satisfies(end -> {
      assertThat(end.actor().name()).isEqualTo(leader);
      assertThat(end.status()).hasValue(1);
    });
  }

  @Test
  void aFailoverSparesAProcessThatHoldsNoLease() {
    Bench bench = Bench.armedWith(failover(false, false));

    bench.run(30);

    assertThat(bench.told()).isEmpty();
  }

  @Test
  void aProcessThatIsShutDownExitsByItselfAndIsStartedAgain() {
    Bench bench = Bench.armedWith(atOnce(FaultKind.SHUTDOWN, 4));

    bench.run(3.9);
    assertThat(bench.events(Event.Ended.class)).singleElement().satisfies(end -> assertThat(end.status()).hasValue(0));
    assertThat(bench.running()).isEmpty();
    bench.run(0.2);
    assertThat(bench.running()).containsExactly("op-0");
  }

  @Test
  void anUpgradeWithNoLeaseNeverHasTwoProcesses() {
    Bench bench = Bench.armedWith(atOnce(FaultKind.ROLLING_UPGRADE, 4));
    List<Integer> counts = new ArrayList<>();
    bench.world.trace().subscribe(_ -> counts.add(bench.running().size()));

    bench.run(1);

    assertThat(bench.running()).containsExactly("op-0-new");
    assertThat(bench.events(Event.Ended.class)).hasSize(1);
    assertThat(counts).isNotEmpty().allMatch(count -> count <= 1);
  }

  @Test
  void anUpgradeWithALeaseStartsTheNewProcessFirst() {
    Bench bench = new Bench(2, atOnce(FaultKind.ROLLING_UPGRADE, 4)).arm();

    bench.run(3);
    assertThat(bench.running()).containsExactly("op-0", "op-1", "op-0-new");
    bench.run(2);
    assertThat(bench.running()).containsExactly("op-1", "op-0-new");
  }

  @Test
  void aSurgeStartsTheNewProcessFirstWithNoLease() {
    Bench bench = Bench.armedWith(atOnce(FaultKind.SURGE_UPGRADE, 4));

    bench.run(3);
    assertThat(bench.running()).containsExactly("op-0", "op-0-new");
    bench.run(2);
    assertThat(bench.running()).containsExactly("op-0-new");
  }

  @Test
  void aLateRequestLandsAfterItsSendersSuccessorHasLooked() {
    Bench bench = Bench.armedWith(atFirst(FaultKind.LATE_REQUEST, 5));

    Bench.Heard heard = bench.send(creation("a"));
    bench.run(4);
    assertThat(bench.send(ApiRequest.get(MAPS + "/a")).words).containsExactly("404");
    bench.run(1);

    assertThat(bench.stored(MAPS + "/a")).isPresent();
    assertThat(heard.words).isEmpty();
  }

  @Test
  void onlyAListOfAnyVersionIsStaleAndOnlyUntilTheServerCatchesUp() {
    Bench bench = new Bench(1, atOnce(FaultKind.STALE_LIST, 5));
    bench.step(creation("old"));
    bench.run(10);
    bench.step(creation("new"));
    Function<String, List<String>> names =
        query -> bench.send(ApiRequest.get(MAPS + query)).body.array("items").objects().stream().map(Metadata::name)
            .toList();

    bench.arm().run(1);

    assertThat(names.apply("?resourceVersion=0")).containsExactly("old");
    assertThat(names.apply("")).containsExactly("new", "old");
    bench.run(5);
    assertThat(names.apply("?resourceVersion=0")).containsExactly("new", "old");
  }

  @Test
  void aPausedProcessRunsItsTimersOnlyAfterwards() {
    Bench bench = Bench.armedWith(atOnce(FaultKind.PAUSE, 7));
    List<String> rung = new ArrayList<>();
    bench.process().schedule(Duration.ofSeconds(1), () -> rung.add("rung"));

    bench.run(6.9);
    assertThat(rung).isEmpty();
    bench.run(0.2);
    assertThat(rung).hasSize(1);
  }

  @Test
  void aPausedLeaderLosesItsLeaseMeanwhile() {
    String leader = new Bench(2).leader();
    Bench bench = new Bench(2,
        new Fault.Disruption(FaultKind.PAUSE, Bench.nth(0), leader.equals("op-0") ? 0 : 1, Duration.ofSeconds(7)));

    bench.arm().run(21);

    assertThat(bench.leader()).isNotEqualTo(leader);
    assertThat(bench.events(Event.Ended.class)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, 40", "1, -40"})
  void aSkewedClockIsOffUntilFaultsHeal(int victim, int seconds) {
    Bench bench =
        Bench.armedWith(new Fault.Disruption(FaultKind.CLOCK_SKEW, Bench.nth(0), victim, Duration.ofSeconds(40)));

    bench.run(100);
    assertThat(bench.process().instant()).isEqualTo(bench.world.loop().instant().plusSeconds(seconds));
    bench.injector.heal();
    assertThat(bench.process().instant()).isEqualTo(bench.world.loop().instant());
  }
}
