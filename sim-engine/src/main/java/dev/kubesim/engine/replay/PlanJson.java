package dev.kubesim.engine.replay;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.Value;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import java.util.List;

/** A plan as a replay file holds it. It is read strictly: passing over damage would run some other plan. */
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

  static Plan read(Value plan, Scenario scenario) {
    Value seed = plan.require("seed");
    if (!seed.asString().matches("\\p{XDigit}{1,16}")) {
      throw seed.mustBe("a hexadecimal number");
    }
    List<PlannedStep> steps = plan.require("moves").asList().stream().map(step -> step(step, scenario)).toList();
    return new Plan(Long.parseUnsignedLong(seed.asString(), 16), steps,
        plan.require("faults").asList().stream().map(fault -> fault(fault.asMapping(), steps.size())).toList());
  }

  private static PlannedStep step(Value value, Scenario scenario) {
    Value draws = value.require("draws");
    PlannedStep step = new PlannedStep(value.require("step").asInt(0, scenario.steps().size() - 1),
        draws.asList().stream().map(Value::asCount).toList(),
        new Gap(duration(value, "longestNanos"), count(value, "beforeRequest")));
    if (!step.fits(scenario)) {
      throw draws.error("\"draws\" must be what step " + step.step() + " can draw");
    }
    return step;
  }

  private static Fault fault(Value fault, int steps) {
    Fault.Trigger trigger = new Fault.Trigger(fault.require("afterSteps").asInt(0, steps), count(fault, "ordinal"),
        duration(fault, "delayNanos"));
    FaultKind kind = fault.require("kind").asOneOf(List.of(FaultKind.values()), FaultKind::label);
    return switch (kind) {
      case WATCH_DELAY -> new Fault.WatchDelay(trigger, duration(fault, "durationNanos"));
      case CONFLICT -> new Fault.Conflict(trigger);
      case CRASH -> new Fault.Crash(trigger, moment(fault), count(fault, "victim"), duration(fault, "downtimeNanos"));
      case FAILOVER -> new Fault.Failover(trigger, moment(fault), fault.require("cutOff").asBoolean(),
          fault.require("racesBack").asBoolean(), duration(fault, "downtimeNanos"));
      default -> new Fault.Disruption(kind, trigger, count(fault, "victim"), duration(fault, "durationNanos"));
    };
  }

  private static Fault.Moment moment(Value fault) {
    return fault.require("moment").asOneOf(List.of(Fault.Moment.values()), Fault.Moment::name);
  }

  private static int count(Value holder, String name) {
    return holder.require(name).asCount();
  }

  private static Duration duration(Value holder, String name) {
    return Duration.ofNanos(holder.require(name).asLong(0, LONGEST_NANOS));
  }
}
