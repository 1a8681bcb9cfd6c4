package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Why a Pod cannot go on a Node, in kube-scheduler's words.
 *
 * @param passing whether the removal of other Pods could lift it
 */
record Objection(List<String> reasons, boolean passing) {
  static Optional<Objection> lasting(String reason) {
    return Optional.of(new Objection(List.of(reason), false));
  }

  static Optional<Objection> passing(String reason) {
    return Optional.of(new Objection(List.of(reason), true));
  }

  /** The message for a Pod that every Node objects to. {@code overall} stands for their reasons unless it is empty. */
  static String summary(JsonObject pod, List<Objection> objections, String overall) {
    String start = "0/" + objections.size() + " nodes are available: ";
    String preemption = pod.object("spec").text("preemptionPolicy").equals("Never")
        ? "not eligible due to preemptionPolicy=Never."
        : start + tally(objections.stream().map(it -> it.passing()
            ? "No preemption victims found for incoming pod"
            : "Preemption is not helpful for scheduling"));
    return overall.isEmpty()
        ? start + tally(objections.stream().flatMap(it -> it.reasons().stream()))
            + " no new claims to deallocate, preemption: " + preemption
        : start + overall + ". not found";
  }

  private static String tally(Stream<String> reasons) {
    return reasons.collect(Collectors.groupingBy(reason -> reason, Collectors.counting())).entrySet().stream()
        .map(entry -> entry.getValue() + " " + entry.getKey()).sorted().collect(Collectors.joining(", ", "", "."));
  }
}
