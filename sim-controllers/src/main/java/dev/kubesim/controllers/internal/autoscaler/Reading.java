package dev.kubesim.controllers.internal.autoscaler;

import dev.kubesim.apiserver.json.JsonObject;

/** What one metric of an autoscaler comes to. */
sealed interface Reading {
  /**
   * It asks for a count.
   *
   * @param source the metric in words
   * @param status its entry in {@code currentMetrics}
   */
  record Proposal(long replicas, String source, JsonObject status) implements Reading {}

  /**
   * It cannot be worked out.
   *
   * @param metric the metric in words
   */
  record Missing(String reason, String metric, String error) implements Reading {}
}
