package dev.kubesim.engine.replay;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import java.util.List;

/** A plan as a replay file holds it. Reading throws {@link Fields.Damaged}. */
final class PlanJson {
  private static final long LONGEST_NANOS = Duration.ofDays(365).toNanos();

  private PlanJson() {}

  static JsonObject write(Plan plan) {
    // As text, since many tools that edit JSON round large numbers.
    return JsonObject.EMPTY.with("seed", Long.toHexString(plan.seed()))
        .with("moves", JsonArray.copyOf(plan.plannedSteps().stream().map(PlanJson::write).toList()))
        .with("faults", JsonArray.copyOf(plan.faults().stream().map(PlanJson::write).toList()));
  }

  private static JsonObject write(PlannedStep plannedStep) {
    return JsonObject.EMPTY.with("step", plannedStep.step())
        .with("draws", JsonArray.copyOf(plannedStep.draws().stream().map(draw -> Json.of((long) draw)).toList()))
        .with("longestNanos", plannedStep.gap().longest().toNanos())
        .with("beforeRequest", plannedStep.gap().beforeRequest());
  }

  private static JsonObject write(Fault fault) {
    JsonObject common = JsonObject.EMPTY.with("kind", fault.kind().label())
        .with("afterSteps", fault.trigger().afterSteps()).with("ordinal", fault.trigger().ordinal())
        .with("delayNanos", fault.trigger().delay().toNanos());
    return switch (fault) {
      case Fault.WatchDelay delay -> common.with("durationNanos", delay.duration().toNanos());
      case Fault.Conflict _ -> common;
      case Fault.Disruption other ->
        common.with("victim", other.victim()).with("durationNanos", other.duration().toNanos());
      case Fault.Crash crash -> common.with("moment", crash.moment().name()).with("victim", crash.victim())
          .with("downtimeNanos", crash.downtime().toNanos());
      case Fault.Failover failover -> common.with("moment", failover.moment().name()).with("cutOff", failover.cutOff())
          .with("racesBack", failover.racesBack())
          .with("downtimeNanos", failover.downtime().toNanos());
    };
  }

  static Plan read(Fields plan, Scenario scenario) {
    String seed = plan.text("seed");
    if (!seed.matches("\\p{XDigit}{1,16}")) {
      throw plan.damaged("seed", "a hexadecimal number");
    }
    List<PlannedStep> plannedSteps =
        plan.objects("moves").stream().map(plannedStep -> plannedStep(plannedStep, scenario)).toList();
    return new Plan(Long.parseUnsignedLong(seed, 16), plannedSteps,
        plan.objects("faults").stream().map(fault -> fault(fault, plannedSteps.size())).toList());
  }

  private static PlannedStep plannedStep(Fields fields, Scenario scenario) {
    PlannedStep plannedStep =
        new PlannedStep((int) fields.number("step", scenario.steps().size() - 1L), fields.counts("draws"),
            new Gap(duration(fields, "longestNanos"), count(fields, "beforeRequest")));
    if (!plannedStep.fits(scenario)) {
      throw fields.damaged("draws", "what step " + plannedStep.step() + " can draw");
    }
    return plannedStep;
  }

  private static Fault fault(Fields fault, int steps) {
    Fault.Trigger trigger = new Fault.Trigger((int) fault.number("afterSteps", steps), count(fault, "ordinal"),
        duration(fault, "delayNanos"));
    FaultKind kind = fault.oneOf("kind", List.of(FaultKind.values()), FaultKind::label);
    return switch (kind) {
      case WATCH_DELAY -> new Fault.WatchDelay(trigger, duration(fault, "durationNanos"));
      case CONFLICT -> new Fault.Conflict(trigger);
      case CRASH -> new Fault.Crash(trigger, moment(fault), count(fault, "victim"), duration(fault, "downtimeNanos"));
      case FAILOVER ->
        new Fault.Failover(trigger, moment(fault), fault.flag("cutOff"), fault.flag("racesBack"),
            duration(fault, "downtimeNanos"));
      default -> new Fault.Disruption(kind, trigger, count(fault, "victim"), duration(fault, "durationNanos"));
    };
  }

  private static Fault.Moment moment(Fields fault) {
    return fault.oneOf("moment", List.of(Fault.Moment.values()), Fault.Moment::name);
  }

  private static int count(Fields holder, String name) {
    return (int) holder.number(name, Integer.MAX_VALUE);
  }

  private static Duration duration(Fields holder, String name) {
    return Duration.ofNanos(holder.number(name, LONGEST_NANOS));
  }
}
