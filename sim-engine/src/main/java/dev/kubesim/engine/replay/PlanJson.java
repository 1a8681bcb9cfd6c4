package dev.kubesim.engine.replay;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import java.time.Duration;

/** A plan as a replay file holds it. Reading throws {@link IllegalArgumentException}, naming the field at fault. */
final class PlanJson {
  private static final long LONGEST_NANOS = Duration.ofDays(365).toNanos();

  private PlanJson() {}

  static JsonObject write(Plan plan) {
    // As text, since many tools that edit JSON round large numbers.
    return JsonObject.EMPTY.with("seed", Long.toHexString(plan.seed()))
        .with("gaps", JsonArray.copyOf(plan.gaps().stream().map(gap -> JsonObject.EMPTY
            .with("longestNanos", gap.longest().toNanos()).with("beforeRequest", gap.beforeRequest())).toList()))
        .with("faults", JsonArray.copyOf(plan.faults().stream().map(PlanJson::write).toList()));
  }

  private static JsonObject write(Fault fault) {
    JsonObject common = JsonObject.EMPTY.with("kind", fault.kind().label())
        .with("afterSteps", fault.trigger().afterSteps()).with("ordinal", fault.trigger().ordinal())
        .with("delayNanos", fault.trigger().delay().toNanos());
    return switch (fault) {
      case Fault.WatchDelay delay -> common.with("durationNanos", delay.duration().toNanos());
      case Fault.Conflict _ -> common;
      case Fault.Crash crash -> common.with("moment", crash.moment().name()).with("victim", crash.victim())
          .with("downtimeNanos", crash.downtime().toNanos());
      case Fault.Failover failover -> common.with("moment", failover.moment().name()).with("cutOff", failover.cutOff())
          .with("downtimeNanos", failover.downtime().toNanos());
    };
  }

  static Plan read(JsonObject plan) {
    if (!plan.text("seed").matches("\\p{XDigit}{1,16}") || !(plan.get("faults") instanceof JsonArray)) {
      throw new IllegalArgumentException("it needs a hexadecimal \"seed\" and a list of \"faults\"");
    }
    return new Plan(Long.parseUnsignedLong(plan.text("seed"), 16),
        plan.array("gaps").objects().stream()
            .map(gap -> new Gap(duration(gap, "longestNanos"), count(gap, "beforeRequest"))).toList(),
        plan.array("faults").objects().stream().map(PlanJson::fault).toList());
  }

  private static Fault fault(JsonObject fault) {
    Fault.Trigger trigger =
        new Fault.Trigger(count(fault, "afterSteps"), count(fault, "ordinal"), duration(fault, "delayNanos"));
    return switch (fault.text("kind")) {
      case "watchDelay" -> new Fault.WatchDelay(trigger, duration(fault, "durationNanos"));
      case "conflict" -> new Fault.Conflict(trigger);
      case "crash" -> new Fault.Crash(trigger, moment(fault), count(fault, "victim"), duration(fault, "downtimeNanos"));
      case "failover" ->
        new Fault.Failover(trigger, moment(fault), fault.flag("cutOff"), duration(fault, "downtimeNanos"));
      default -> throw new IllegalArgumentException("there is no fault \"" + fault.text("kind") + "\"");
    };
  }

  private static Fault.Moment moment(JsonObject fault) {
    return Fault.Moment.valueOf(fault.text("moment"));
  }

  private static int count(JsonObject holder, String name) {
    return (int) number(holder, name, Integer.MAX_VALUE);
  }

  private static Duration duration(JsonObject holder, String name) {
    return Duration.ofNanos(number(holder, name, LONGEST_NANOS));
  }

  private static long number(JsonObject holder, String name, long most) {
    if (holder.get(name) instanceof Json.Int(long value) && value >= 0 && value <= most) {
      return value;
    }
    throw new IllegalArgumentException("\"" + name + "\" must be a whole number from 0 to " + most);
  }
}
