package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Pods that a running Job should create or delete. It does one or the other in a reconcile. */
record PodChanges(List<JsonObject> newPods, List<JsonObject> victims) {
  static final PodChanges NONE = new PodChanges(List.of(), List.of());

  private static final int BURST = 500;
  private static final int LONGEST_PREFIX = 58;
  private static final JsonObject INDEX_VARIABLE = JsonObject.EMPTY.with("name", "JOB_COMPLETION_INDEX")
      .withPath(Json.of("metadata.labels['" + Indexes.KEY + "']"), "valueFrom", "fieldRef", "fieldPath");
  private static final Comparator<JsonObject> LEAST_PROGRESS = Comparator
      .<JsonObject, Boolean>comparing(pod -> !Pods.nodeName(pod).isEmpty())
      .thenComparing(pod -> Pods.phase(pod).equals("Running")).thenComparing(Pods::isReady)
      .thenComparing(pod -> Pods.readySince(pod).orElse(Instant.MAX), Comparator.reverseOrder())
      .thenComparing(WorkloadSpecs.OLDEST_FIRST.reversed());

  static PodChanges of(PodCounts tally, Retries retries, ReconcileClock agenda) {
    JsonObject job = tally.job;
    long wanted = wanted(tally);
    List<JsonObject> victims = surplus(tally, wanted);
    if (!victims.isEmpty()) {
      return new PodChanges(List.of(), victims.stream().limit(BURST).toList());
    }
    long missing =
        Math.min(BURST, wanted - tally.active.size() - (Jobs.waitsForTermination(job) ? tally.terminating() : 0));
    if (missing <= 0 || (!Jobs.hasLimitPerIndex(job) && !agenda.reached(retries.nextAttempt()))) {
      return NONE;
    }
    JsonObject pod = WorkloadSpecs.newPod(job, WorkloadSpecs.template(job));
    pod = pod.withPath(pod.object("metadata").array("finalizers").plus(Json.of(Jobs.FINALIZER)), "metadata",
        "finalizers");
    return new PodChanges(
        Jobs.isIndexed(job) ? indexedPods(tally, pod, missing, agenda) : Collections.nCopies((int) missing, pod),
        List.of());
  }

  private static long wanted(PodCounts tally) {
    JsonObject spec = tally.job.object("spec");
    long parallelism = spec.flag("suspend") ? 0 : spec.integer("parallelism", 1);
    if (spec.has("completions")) {
      return Math.max(0, Math.min(parallelism, spec.integer("completions", 0) - tally.succeeded()));
    }
    // In a work queue, one success means that the queue is empty. The others are left to finish.
    return tally.succeeded() > 0 && !spec.flag("suspend") ? tally.active.size() : parallelism;
  }

  private static List<JsonObject> surplus(PodCounts tally, long wanted) {
    List<JsonObject> surplus = new ArrayList<>();
    List<JsonObject> kept = new ArrayList<>();
    Set<Integer> indexes = new HashSet<>();
    for (JsonObject pod : tally.active.stream().sorted(LEAST_PROGRESS.reversed()).toList()) {
      boolean useful = !Jobs.isIndexed(tally.job) || (tally.isWanted(pod) && indexes.add(Indexes.of(tally.job, pod)));
      (useful && kept.size() < wanted ? kept : surplus).add(pod);
    }
    return surplus;
  }

  private static List<JsonObject> indexedPods(PodCounts tally, JsonObject pod, long count, ReconcileClock agenda) {
    JsonObject job = tally.job;
    BitSet taken = (BitSet) tally.completedIndexes.clone();
    taken.or(tally.failedIndexes);
    tally.pods.stream().filter(it -> Jobs.waitsForTermination(job) ? !Pods.isFinished(it) : Pods.isActive(it))
        .filter(tally::isWanted).forEach(it -> taken.set(Indexes.of(job, it)));
    List<JsonObject> pods = new ArrayList<>();
    int index = taken.nextClearBit(0);
    for (int i = 0; i < count && index < job.object("spec").integer("completions", 0); i++) {
      JsonObject last = tally.lastAttempts.get(index);
      if (last == null || agenda.reached(Retries.after(Jobs.finishTime(last), Indexes.earlierAttempts(last)))) {
        JsonObject indexed = withIndex(job, pod, String.valueOf(index));
        pods.add(Jobs.hasLimitPerIndex(job) ? withFailures(job, indexed, last) : indexed);
      }
      index = taken.nextClearBit(index + 1);
    }
    return pods;
  }

  private static JsonObject withIndex(JsonObject job, JsonObject pod, String index) {
    String name = Metadata.name(job);
    String suffix = "-" + index + "-";
    String prefix = name.substring(0, Math.min(name.length(), LONGEST_PREFIX - suffix.length())) + suffix;
    JsonObject spec = pod.object("spec").with("hostname", name + "-" + index)
        .map((field,
            value) -> value instanceof JsonArray list && (field.equals("containers") || field.equals("initContainers"))
                ? list.mapObjects(PodChanges::withIndexVariable)
                : value);
    return WorkloadSpecs.withLabel(WorkloadSpecs.withAnnotation(pod, Indexes.KEY, index), Indexes.KEY, index)
        .withPath(Json.of(prefix), "metadata", "generateName").with("spec", spec);
  }

  private static JsonObject withIndexVariable(JsonObject container) {
    JsonArray env = container.array("env");
    return env.objects().stream().anyMatch(it -> it.text("name").equals(INDEX_VARIABLE.text("name")))
        ? container
        : container.with("env", env.plus(INDEX_VARIABLE));
  }

  private static JsonObject withFailures(JsonObject job, JsonObject pod, @Nullable JsonObject last) {
    int counted =
        last == null ? 0 : Indexes.number(last, Indexes.FAILURES, 0) + (FailureRule.of(job, last).counts() ? 1 : 0);
    int ignored = last == null ? 0 : Indexes.earlierAttempts(last) + 1 - counted;
    JsonObject marked = WorkloadSpecs.withAnnotation(pod, Indexes.FAILURES, String.valueOf(counted));
    return ignored == 0
        ? marked
        : WorkloadSpecs.withAnnotation(marked, Indexes.IGNORED_FAILURES, String.valueOf(ignored));
  }
}
