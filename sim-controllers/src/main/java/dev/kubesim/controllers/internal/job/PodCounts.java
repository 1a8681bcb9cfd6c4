package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where a Job stands: what its status has counted, and the Pods that have ended since. */
final class PodCounts {
  final JsonObject job;
  final List<JsonObject> pods;
  /** The Pods that still have their finalizer. */
  final List<JsonObject> tracked;
  final List<JsonObject> active;
  /** Pods that have ended, and that the status does not mention yet. */
  final List<JsonObject> newlyEnded = new ArrayList<>();
  final BitSet completedIndexes;
  final BitSet failedIndexes;
  /** For each open index, the Pod that carries its count of failures, and so must stay until it has a successor. */
  final Map<Integer, JsonObject> lastAttempts = new HashMap<>();

  PodCounts(JsonObject job, List<JsonObject> pods, Set<String> trackedUids) {
    this.job = job;
    this.pods = pods;
    this.tracked = pods.stream().filter(pod -> trackedUids.contains(Metadata.uid(pod))).toList();
    this.active = pods.stream().filter(Pods::isActive).toList();
    long completions = job.object("spec").integer("completions", 0);
    this.completedIndexes = Indexes.parse(job.object("status").text("completedIndexes"), completions);
    this.failedIndexes = Indexes.parse(job.object("status").text("failedIndexes"), completions);
    Set<String> noted = new HashSet<>(uncounted("succeeded"));
    noted.addAll(uncounted("failed"));
    for (JsonObject pod : tracked) {
      if (isWanted(pod) && (Jobs.succeeded(pod) || Jobs.failed(job, pod)) && !noted.contains(Metadata.uid(pod))) {
        newlyEnded.add(pod);
      }
    }
    if (Jobs.isIndexed(job)) {
      tallyIndexes();
    }
  }

  private void tallyIndexes() {
    List<JsonObject> wanted = tracked.stream().filter(this::isWanted).toList();
    newlyEnded.stream().filter(Jobs::succeeded).forEach(pod -> completedIndexes.set(Indexes.of(job, pod)));
    if (!Jobs.hasLimitPerIndex(job)) {
      return;
    }
    wanted.stream().filter(this::failsItsIndex).forEach(pod -> failedIndexes.set(Indexes.of(job, pod)));
    failedIndexes.andNot(completedIndexes);
    for (JsonObject pod : wanted) {
      int index = Indexes.of(job, pod);
      if (!completedIndexes.get(index) && !failedIndexes.get(index)) {
        lastAttempts.merge(index, pod, (a, b) -> Indexes.earlierAttempts(a) > Indexes.earlierAttempts(b) ? a : b);
      }
    }
  }

  private boolean failsItsIndex(JsonObject pod) {
    if (!Jobs.failed(job, pod)) {
      return false;
    }
    FailureRule rule = FailureRule.of(job, pod);
    return rule.action().equals("FailIndex") || (rule.counts()
        && Indexes.number(pod, Indexes.FAILURES, 0) >= job.object("spec").integer("backoffLimitPerIndex", 0));
  }

  /** In an Indexed Job, a Pod with no valid index counts for nothing. */
  boolean isWanted(JsonObject pod) {
    return !Jobs.isIndexed(job) || Indexes.of(job, pod) >= 0;
  }

  List<String> uncounted(String outcome) {
    return job.object("status").object("uncountedTerminatedPods").array(outcome).texts();
  }

  long succeeded() {
    return Jobs.isIndexed(job)
        ? completedIndexes.cardinality()
        : WorkloadSpecs.reported(job, "succeeded") + uncounted("succeeded").size()
            + newlyEnded.stream().filter(Jobs::succeeded).count();
  }

  long failed() {
    return WorkloadSpecs.reported(job, "failed") + uncounted("failed").size()
        + newlyEnded.stream().filter(pod -> !Jobs.succeeded(pod) && FailureRule.of(job, pod).counts()).count();
  }

  long terminating() {
    return pods.stream().filter(pod -> Metadata.isBeingDeleted(pod) && !Pods.isFinished(pod)).count();
  }
}
