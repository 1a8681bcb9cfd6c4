package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.internal.check.Evaluator;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.result.Observations;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The verdict on a scenario's runs. Runs that all held but proved nothing do not make a pass. */
public final class Tally {
  private final Scenario scenario;
  private final int runsAsked;
  private final Totals totals;
  private final Observations coverage;
  private final Totals.Numbered deciding;

  public Tally(Scenario scenario, int runsAsked, Totals totals) {
    this.scenario = scenario;
    this.runsAsked = runsAsked;
    this.totals = totals;
    this.coverage = totals.coverage();
    this.deciding = totals.deciding().orElseGet(() -> new Totals.Numbered(0, new RunResult(0,
        new Verdict.Inconclusive("no run was made: " + (totals.gap().isEmpty()
            ? "shards take whole blocks of " + Batch.Block.SIZE + " runs, and none was left for this one"
            : totals.gap()), ""),
        "", Observations.NONE)));
  }

  public ScenarioResult ofSearch() {
    List<String> warnings = new ArrayList<>();
    if (verdict() instanceof Verdict.Held) {
      for (FaultKind kind : scenario.faults().expected()) {
        if (!coverage.fired().contains(kind)) {
          warnings.add("the fault \"" + kind.label() + "\" never fired: it needs " + FaultDefinitions.of(kind).needs());
        }
      }
      if (coverage.fired().isEmpty() && warnings.isEmpty() && !scenario.faults().kinds().isEmpty()) {
        warnings.add("no fault fired in " + Phrases.counted(totals.searchCoverage().runs(), "run")
            + ", so the controllers were tried only on a healthy cluster; make more runs");
      }
    }
    totals.failures(false)
        .forEach(group -> warnings.add("run " + group.run() + ", which one search would not have reached, broke \""
            + group.failure().check() + "\"; its shard saved a replay file"));
    return result(verdict(), warnings, deciding.held() ? totals.digest() : deciding.result().traceDigest());
  }

  /** A saved failure whose faults find nothing to strike has not been tried again, and so has not been fixed. */
  public ScenarioResult ofReplay(Plan plan, boolean saved) {
    List<String> unfired = plan.faults().stream().map(Fault::kind).distinct()
        .filter(kind -> saved && deciding.held() && !coverage.fired().contains(kind)).map(FaultKind::label).toList();
    String outdated = "the code has changed so much that this replay no longer applies";
    String digest = deciding.result().traceDigest();
    if (!unfired.isEmpty() && coverage.fired().isEmpty()) {
      return result(
          new Verdict.Inconclusive(outdated + ": none of its faults fired", "Run the scenario to try other plans."),
          List.of(), digest);
    }
    return result(verdict(), unfired.stream().map(kind -> outdated + " in full: its " + kind + " never fired").toList(),
        digest);
  }

  private ScenarioResult result(Verdict verdict, List<String> ofTheSearch, String digest) {
    List<String> warnings = new ArrayList<>(coverage.warnings());
    Miss worst = Miss.worst(coverage.misses().values());
    for (Miss miss : coverage.misses().values()) {
      boolean isTheVerdict = miss.equals(worst) && miss.weight() != Miss.Weight.WARNING;
      if (deciding.held() && miss.weight() == worst.weight() && !isTheVerdict) {
        warnings.add(miss.what());
      }
    }
    totals.failures(true).stream().flatMap(group -> group.failure().plan().faults().stream()).map(Fault::kind)
        .filter(kind -> kind.mix() == FaultKind.Mix.HARSH).distinct().forEach(kind -> warnings.add(
            "this needs the harsh fault \"" + kind.label()
                + "\", which well-written operators often do not survive either"));
    warnings.addAll(ofTheSearch);
    List<String> notApplicable =
        Arrays.stream(BuiltinCheck.values()).filter(check -> !scenario.ignored().contains(check))
            .map(BuiltinCheck::label).filter(check -> !coverage.judged().contains(check))
            .filter(check -> totals.failures(true).stream().noneMatch(group -> group.failure().check().equals(check)))
            .toList();
    return new ScenarioResult(scenario.name(), verdict,
        deciding.held() ? totals.searchCoverage().runs() : deciding.run(),
        runsAsked,
        deciding.result().seed(), digest, coverage, totals.searchCoverage(), totals.failures(true), notApplicable,
        warnings,
        totals.wallTime());
  }

  private Verdict verdict() {
    if (!deciding.held()) {
      return deciding.result().verdict();
    }
    if (!totals.gap().isEmpty()) {
      return new Verdict.Inconclusive(
          Phrases.counted(totals.searchCoverage().runs(), "run") + " held, but " + totals.gap(), "");
    }
    Miss worst = Miss.worst(coverage.misses().values());
    if (worst.weight().compareTo(Miss.Weight.WARNING) > 0) {
      return new Verdict.Inconclusive(worst.what(), worst.details());
    }
    return unjudged("always", scenario.always()).or(() -> unjudged("eventually", scenario.eventually()))
        .or(this::unmeasured).orElse(new Verdict.Held());
  }

  private Optional<Verdict> unmeasured() {
    return scenario.budgets().stream().filter(budget -> !coverage.judged().contains(budget.name())).findFirst()
        .map(budget -> new Verdict.Inconclusive("the budget \"" + budget.name() + "\" at " + budget.origin()
            + " is on a figure that is seen only in the Java Operator SDK and the kit", ""));
  }

  private Optional<Verdict> unjudged(String section, List<Check> checks) {
    for (int i = 0; i < checks.size(); i++) {
      String name = Evaluator.nameOf(section, checks, i);
      if (!coverage.judged().contains(name)) {
        return Optional.of(new Verdict.Inconclusive(
            "the check \"" + name + "\" at " + checks.get(i).origin() + " never had an object to judge", ""));
      }
    }
    return Optional.empty();
  }
}
