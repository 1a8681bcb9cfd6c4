package dev.kubesim.controllers.internal.autoscaler;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Conditions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** One autoscaler's memory of what it recommended and did, by which it keeps the count from flapping. */
final class Stabilizer {
  private static final long DOWN_WINDOW_SECONDS = 300;
  /** No window or period that the server accepts is longer. */
  private static final Duration MEMORY = Duration.ofHours(1);

  private final List<Entry> recommendations = new ArrayList<>();
  private final List<Entry> changes = new ArrayList<>();

  private record Entry(Instant at, long amount) {}

  /**
   * What becomes of a recommendation.
   *
   * @param waiting whether time alone will change this
   */
  record Decision(long replicas, JsonObject ableToScale, JsonObject limited, boolean waiting) {}

  /** A controller that has just started takes the present count for a recommendation, so it is slow to scale down. */
  void begin(long current, Instant now) {
    if (recommendations.isEmpty()) {
      recommendations.add(new Entry(now, current));
    }
  }

  /** The last recommendation would have been repeated until {@code moment}. */
  void extendTo(Instant moment) {
    recommendations.add(new Entry(moment, recommendations.get(recommendations.size() - 1).amount()));
  }

  void scaled(long by, Instant now) {
    changes.add(new Entry(now, by));
  }

  Decision decide(JsonObject spec, long current, long recommended, Instant now) {
    recommendations.removeIf(entry -> entry.at().isBefore(now.minus(MEMORY)));
    changes.removeIf(entry -> entry.at().isBefore(now.minus(MEMORY)));
    boolean configured = spec.has("behavior");
    JsonObject up = spec.object("behavior").object("scaleUp");
    JsonObject down = spec.object("behavior").object("scaleDown");
    long highest = Math.max(recommended,
        within(recommendations, down.integer("stabilizationWindowSeconds", DOWN_WINDOW_SECONDS), now).max().orElse(0));
    long lowest = Math.min(recommended,
        within(recommendations, up.integer("stabilizationWindowSeconds", 0), now).min().orElse(recommended));
    recommendations.add(new Entry(now, recommended));
    long stable = configured ? Math.min(Math.max(current, lowest), highest) : highest;

    long ceiling = configured ? Math.max(current, reach(up, 1, current, now)) : Math.max(2 * current, 4);
    long floor = configured ? Math.min(current, reach(down, -1, current, now)) : 0;
    long least = spec.integer("minReplicas", 1);
    long most = spec.integer("maxReplicas", 1);
    long replicas = Math.min(Math.max(stable, Math.max(least, floor)), Math.min(most, ceiling));
    boolean slowed = replicas != Math.min(Math.max(stable, least), most);
    boolean recent = (stable > current ? up : down).array("policies").objects().stream()
        .anyMatch(policy -> within(changes, policy.integer("periodSeconds", 0), now).findAny().isPresent());
    return new Decision(replicas, stabilized(stable, recommended), limited(replicas, stable, slowed),
        stable != recommended || (slowed && recent));
  }

  /** How far the policies let the count go now, upwards if {@code sign} is 1 and downwards if it is -1. */
  private long reach(JsonObject rules, int sign, long current, Instant now) {
    LongStream distances = rules.array("policies").objects().stream().mapToLong(policy -> {
      long start = current - within(changes, policy.integer("periodSeconds", 0), now).sum();
      long value = sign * policy.integer("value", 0);
      double share = (double) start * (1 + (double) value / 100);
      return sign * (policy.text("type").equals("Pods") ? start + value : (long) (sign > 0 ? Math.ceil(share) : share));
    });
    return switch (rules.text("selectPolicy")) {
      case "Disabled" -> current;
      case "Min" -> sign * distances.min().orElse(sign * current);
      default -> sign * distances.max().orElse(sign * current);
    };
  }

  private static LongStream within(List<Entry> entries, long seconds, Instant now) {
    return entries.stream().filter(entry -> entry.at().isAfter(now.minusSeconds(seconds))).mapToLong(Entry::amount);
  }

  private static JsonObject stabilized(long stable, long recommended) {
    if (stable == recommended) {
      return Conditions.of("AbleToScale", true, "ReadyForNewScale", "recommended size matches current size");
    }
    return stable > recommended
        ? Conditions.of("AbleToScale", true, "ScaleDownStabilized",
            "recent recommendations were higher than current one, applying the highest recent recommendation")
        : Conditions.of("AbleToScale", true, "ScaleUpStabilized",
            "recent recommendations were lower than current one, applying the lowest recent recommendation");
  }

  private static JsonObject limited(long replicas, long stable, boolean slowed) {
    if (replicas == stable) {
      return Conditions.of("ScalingLimited", false, "DesiredWithinRange",
          "the desired count is within the acceptable range");
    }
    if (replicas < stable) {
      return slowed
          ? limit("ScaleUpLimit", "increasing faster than the maximum scale rate")
          : limit("TooManyReplicas", "more than the maximum replica count");
    }
    return slowed
        ? limit("ScaleDownLimit", "decreasing faster than the maximum scale rate")
        : limit("TooFewReplicas", "less than the minimum replica count");
  }

  private static JsonObject limit(String reason, String how) {
    return Conditions.of("ScalingLimited", true, reason, "the desired replica count is " + how);
  }
}
