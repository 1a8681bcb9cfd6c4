package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.check.Condition;
import dev.kubesim.engine.internal.run.Investigation;
import dev.kubesim.engine.result.Coverage;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.SimulatorBug;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds up a scenario's runs, in order. Runs that all held but proved nothing do not make a pass. */
public final class Tally {
  private final Scenario scenario;
  private final int runsAsked;
  private final long startNanos = System.nanoTime();
  private final MessageDigest digests;
  private Coverage coverage = Coverage.NONE;
  private @Nullable RunResult last;
  private int runs;

  public Tally(Scenario scenario, int runsAsked) {
    this.scenario = scenario;
    this.runsAsked = runsAsked;
    try {
      digests = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new SimulatorBug("every JDK has SHA-256", e);
    }
  }

  public void add(RunResult result) {
    runs++;
    last = result;
    coverage = coverage.plus(result.coverage());
    digests.update(result.traceDigest().getBytes(StandardCharsets.US_ASCII));
  }

  public ScenarioResult ofSearch() {
    List<String> warnings = new ArrayList<>(coverage.advice());
    if (lastRun().verdict() instanceof Verdict.Held && scenario.faults().named()) {
      for (FaultKind kind : scenario.faults().kinds()) {
        if (!coverage.fired().contains(kind)) {
          warnings.add("the fault \"" + kind.label() + "\" never fired: it needs " + needs(kind));
        }
      }
    }
    if (lastRun().verdict() instanceof Verdict.Held) {
      coverage.attempts().forEach((step, refusal) -> {
        if (!refusal.isEmpty()) {
          warnings.add(step + " was refused each time that it was picked, first because " + refusal);
        }
      });
    }
    return result(warnings,
        lastRun().verdict() instanceof Verdict.Held
            ? HexFormat.of().formatHex(digests.digest())
            : lastRun().traceDigest());
  }

  public ScenarioResult ofReplay() {
    return result(List.copyOf(coverage.advice()), lastRun().traceDigest());
  }

  private RunResult lastRun() {
    return Objects.requireNonNull(last);
  }

  private ScenarioResult result(List<String> warnings, String digest) {
    Verdict verdict = lastRun().verdict() instanceof Verdict.Held ? unlessEmpty() : lastRun().verdict();
    List<String> notApplicable =
        Arrays.stream(BuiltinCheck.values()).filter(check -> !scenario.ignored().contains(check))
            .map(BuiltinCheck::label).filter(check -> !coverage.judged().contains(check)).toList();
    return new ScenarioResult(scenario.name(), verdict, runs, runsAsked, lastRun().seed(), digest, coverage,
        notApplicable, warnings, Duration.ofNanos(System.nanoTime() - startNanos));
  }

  private Verdict unlessEmpty() {
    if (!coverage.controllersActed()) {
      return Investigation.idle("");
    }
    if (!coverage.attempts().isEmpty() && !coverage.attempts().containsValue("")) {
      return new Verdict.Inconclusive("every generated step was refused", "");
    }
    for (int i = 0; i < scenario.always().size(); i++) {
      String name = Condition.nameOf("always", scenario.always(), i);
      if (!coverage.judged().contains(name)) {
        return new Verdict.Inconclusive("the check \"" + name + "\" at " + scenario.always().get(i).origin()
            + " never had an object to judge", "");
      }
    }
    return new Verdict.Held();
  }

  private static String needs(FaultKind kind) {
    return switch (kind) {
      case WATCH_DELAY -> "a controller that is sent watch events";
      case CONFLICT -> "a controller that updates or patches an object";
      case CRASH -> "a controller that is running";
      case FAILOVER -> "a controller that holds a Lease";
    };
  }
}
