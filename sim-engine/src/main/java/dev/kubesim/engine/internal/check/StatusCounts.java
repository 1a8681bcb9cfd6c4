package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Once settled, the counts that a controller under test has put in a workload's status equal its Pods. */
final class StatusCounts implements Checker {
  private static final ResourceType POD = new ResourceType("", "v1", "Pod", "pods", true);
  private static final ResourceType NODE = new ResourceType("", "v1", "Node", "nodes", false);

  private record Mismatch(WorkloadHistory.Owner owner, List<String> fields, long reported, long actual) {}

  private final WorldView world;
  private final Notes notes;
  private final WorkloadHistory workloads;
  private List<Mismatch> lastLook = List.of();

  StatusCounts(WorldView world, Notes notes, WorkloadHistory workloads) {
    this.world = world;
    this.notes = notes;
    this.workloads = workloads;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.STATUS_COUNTS).needing(Sight.WORKLOAD_CONTROLLER);
  }

  /** A count that is wrong may yet be put right by a retry. */
  @Override
  public Judgement whenSettled() {
    lastLook = mismatches();
    return lastLook.isEmpty() ? Judgement.HOLDS : new Judgement.Undecided(world.nanos() + Activity.QUIET.toNanos());
  }

  /** Only a count that was wrong in the same way when the cluster had settled breaks the check. */
  @Override
  public Judgement atLimit() {
    return Judgement.first(mismatches(), wrong -> lastLook.contains(wrong) ? violated(wrong) : Judgement.HOLDS);
  }

  private Judgement violated(Mismatch wrong) {
    WorkloadHistory.Owner owner = wrong.owner();
    return new Judgement.Violated(Violation.atTheEnd(BuiltinCheck.STATUS_COUNTS,
        "status." + String.join(" + ", wrong.fields()) + " of " + owner + " to be " + wrong.actual()
            + ", as its Pods are",
        wrong.reported() + ", still, at " + Phrases.seconds(world.nanos()),
        new Compared(POD, pod -> workloads.ownerOf(pod).equals(Optional.of(owner)), List.of("status.conditions")),
        owner.compared(wrong.fields().stream().map("status."::concat).toArray(String[]::new))));
  }

  private List<Mismatch> mismatches() {
    List<Mismatch> found = new ArrayList<>();
    for (WorkloadHistory.Owner owner : workloads.all()) {
      if (owner.statusUnderTest && !owner.gone && !Metadata.isBeingDeleted(owner.latest())) {
        notes.judged(BuiltinCheck.STATUS_COUNTS);
        compare(owner, found);
      }
    }
    return found;
  }

  private void compare(WorkloadHistory.Owner owner, List<Mismatch> found) {
    List<JsonObject> pods = owner.workload == WorkloadKind.DEPLOYMENT
        ? owner.children("ReplicaSet").stream().flatMap(set -> workloads.find(set).stream())
            .flatMap(set -> set.children("Pod").stream()).toList()
        : owner.children("Pod");
    if (owner.workload == WorkloadKind.DAEMON_SET) {
      Function<List<JsonObject>, Long> nodes = some -> some.stream().map(PodLimits::nodeOf).distinct()
          .filter(name -> world.server().object(NODE, new ObjectKey("", name)).isPresent()).count();
      compare(owner, List.of("currentNumberScheduled", "numberMisscheduled"), pods, nodes, found);
      return;
    }
    boolean job = owner.workload == WorkloadKind.JOB;
    compare(owner, List.of(job ? "active" : "replicas"), pods, some -> (long) some.size(), found);
    compare(owner, List.of(job ? "ready" : "readyReplicas"), pods,
        some -> some.stream().filter(pod -> pod.object("status").array("conditions").objects().stream()
            .anyMatch(it -> it.text("type").equals("Ready") && it.text("status").equals("True"))).count(),
        found);
  }

  /** StatefulSets and DaemonSets may count a Pod that has finished or is being deleted; no other kind does. */
  private static void compare(WorkloadHistory.Owner owner, List<String> fields, List<JsonObject> pods,
      Function<List<JsonObject>, Long> count, List<Mismatch> found) {
    long reported = fields.stream().mapToLong(field -> owner.latest().object("status").integer(field, 0)).sum();
    long least = count.apply(pods.stream().filter(pod -> Kinds.isLive(POD, pod)).toList());
    boolean countsAll = owner.workload == WorkloadKind.STATEFUL_SET || owner.workload == WorkloadKind.DAEMON_SET;
    if (reported < least || reported > (countsAll ? count.apply(pods) : least)) {
      found.add(new Mismatch(owner, fields, reported, least));
    }
  }
}
