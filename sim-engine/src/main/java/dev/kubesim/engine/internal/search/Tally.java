package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.check.Condition;
import dev.kubesim.engine.internal.run.Investigation;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Coverage;
import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.Reach;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.SimulatorBug;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up a scenario's runs, in order. Runs that all held but proved nothing do not make a pass. */
public final class Tally {
  private final Scenario scenario;
  private final int runsAsked;
  private final long startNanos = System.nanoTime();
  private final MessageDigest digests;
  private Coverage coverage = Coverage.NONE;
  private @Nullable RunResult last;
  private final Map<String, FailureGroup> failures = new LinkedHashMap<>();
  private final Set<Integer> behaviours = new HashSet<>();
  private int runs;
  private int made;
  private int aimed;
  private int aims;

  public Tally(Scenario scenario, int runsAsked) {
    this.scenario = scenario;
    this.runsAsked = runsAsked;
    try {
      digests = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new SimulatorBug("every JDK has SHA-256", e);
    }
  }

  public void add(Reply.Ran ran) {
    RunResult result = ran.result();
    made++;
    if (last == null || last.verdict() instanceof Verdict.Held) {
      runs = made;
      last = result;
      digests.update(result.traceDigest().getBytes(StandardCharsets.US_ASCII));
    }
    coverage = coverage.plus(result.coverage());
    behaviours.addAll(ran.behaviours());
    aimed += Integer.signum(ran.aims());
    aims = Math.max(aims, ran.aims());
    if (result.verdict() instanceof Verdict.Violated(var failure)) {
      failures.merge(ran.group(), new FailureGroup(failure, made, result.seed(), 1),
          (first, _) -> new FailureGroup(first.failure(), first.run(), first.seed(), first.count() + 1));
    }
  }

  public ScenarioResult ofSearch() {
    List<String> warnings = new ArrayList<>();
    if (lastRun().verdict() instanceof Verdict.Held) {
      for (FaultKind kind : scenario.faults().expected()) {
        if (!coverage.fired().contains(kind)) {
          warnings.add("the fault \"" + kind.label() + "\" never fired: it needs " + needs(kind));
        }
      }
      coverage.attempts().forEach((step, refusal) -> {
        if (!refusal.isEmpty()) {
          warnings.add(step + " was refused each time that it was picked, first because " + refusal);
        }
      });
    }
    failures.values().stream().flatMap(group -> group.failure().plan().faults().stream()).map(Fault::kind)
        .filter(kind -> kind.mix() == FaultKind.Mix.HARSH).distinct().forEach(kind -> warnings.add(
            "this needs the harsh fault \"" + kind.label()
                + "\", which often only fixed child names or fencing survive"));
    return result(warnings, lastRun().verdict() instanceof Verdict.Held
        ? HexFormat.of().formatHex(digests.digest())
        : lastRun().traceDigest());
  }

  /** A saved failure whose faults find nothing to strike has not been tried again, and so has not been fixed. */
  public ScenarioResult ofReplay(Plan plan, boolean saved) {
    RunResult run = lastRun();
    List<String> unfired = plan.faults().stream().map(Fault::kind).distinct()
        .filter(kind -> saved && run.verdict() instanceof Verdict.Held && !coverage.fired().contains(kind))
        .map(FaultKind::label).toList();
    String outdated = "the code has changed so much that this replay no longer applies";
    if (!unfired.isEmpty() && coverage.fired().isEmpty()) {
      last = new RunResult(run.seed(), new Verdict.Inconclusive(outdated + ": none of its faults fired",
          "Run the scenario to try other plans."), run.traceDigest(), run.coverage());
      return result(List.of(), run.traceDigest());
    }
    return result(unfired.stream().map(kind -> outdated + " in full: its " + kind + " never fired").toList(),
        run.traceDigest());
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
        new Reach(made, aimed, aims, behaviours.size()), List.copyOf(failures.values()), notApplicable, warnings,
        Duration.ofNanos(System.nanoTime() - startNanos));
  }

  private Verdict unlessEmpty() {
    if (!coverage.controllersActed()) {
      return Investigation.idle("");
    }
    if (!coverage.attempts().isEmpty() && !coverage.attempts().containsValue("")) {
      return new Verdict.Inconclusive("every generated step was refused", "");
    }
    return unjudged("always", scenario.always()).or(() -> unjudged("eventually", scenario.eventually()))
        .orElse(new Verdict.Held());
  }

  private Optional<Verdict> unjudged(String section, List<Check> checks) {
    for (int i = 0; i < checks.size(); i++) {
      String name = Condition.nameOf(section, checks, i);
      if (!coverage.judged().contains(name)) {
        return Optional.of(new Verdict.Inconclusive(
            "the check \"" + name + "\" at " + checks.get(i).origin() + " never had an object to judge", ""));
      }
    }
    return Optional.empty();
  }

  private static String needs(FaultKind kind) {
    return switch (kind) {
      case WATCH_DELAY, WATCH_CUT, WATCH_CLOSE, WATCH_STALL, WATCH_EXPIRY, SILENT_EXPIRY ->
        "a controller that is sent watch events";
      case CONFLICT -> "a controller that updates or patches an object";
      case THROTTLE, SERVER_ERROR, TIMEOUT -> "a controller that makes requests";
      case LOST_REPLY, LATE_REQUEST -> "a controller that writes";
      case RECREATE -> "a namespaced object with a spec, made by the scenario";
      case POD_FAILURE -> "a running Pod that has an owner and restarts always";
      case FAKE_DELAY, FAKE_ERROR, FAKE_LOST_REPLY -> "a controller that calls a fake";
      case NODE_FAILURE -> "a node";
      case CRASH, OUTAGE, SHUTDOWN, ROLLING_UPGRADE, STALE_LIST, PAUSE, CLOCK_SKEW -> "a controller that is running";
      case FAILOVER -> "a controller that holds a Lease";
    };
  }
}
