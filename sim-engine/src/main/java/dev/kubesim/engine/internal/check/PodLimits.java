package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A workload's controller never creates a Pod that has no place: past a ReplicaSet's count or a Job's parallelism, for
 * a StatefulSet's ordinal that has one or is out of range, or for a DaemonSet's node that has one.
 */
final class PodLimits implements Checker {
  private static final Pattern ORDINAL = Pattern.compile(".*-(\\d{1,9})");

  private final WorldView world;
  private final Notes notes;
  private final WorkloadHistory workloads;

  PodLimits(WorldView world, Notes notes, WorkloadHistory workloads) {
    this.world = world;
    this.notes = notes;
    this.workloads = workloads;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.REPLICASET_OVERSHOOT, BuiltinCheck.STATEFULSET_ORDINALS,
        BuiltinCheck.DAEMONSET_PER_NODE, BuiltinCheck.JOB_PARALLELISM).needing(Sight.WORKLOAD_CONTROLLER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    return Judgement.first(entry.event().revisions(), revision -> written(entry.event(), revision));
  }

  private Judgement written(Event event, Revision revision) {
    if (revision.before() != null || !Kinds.isPod(revision.type())) {
      return Judgement.HOLDS;
    }
    WorkloadHistory.Owner owner = workloads.ownerOf(revision.object()).orElse(null);
    Event.Served served = owner == null ? null : workloads.byControllerOf(owner.workload, event).orElse(null);
    return owner == null || served == null ? Judgement.HOLDS : judge(owner, served, revision);
  }

  private Judgement judge(WorkloadHistory.Owner owner, Event.Served served, Revision revision) {
    BuiltinCheck check = switch (owner.workload) {
      case REPLICA_SET, REPLICATION_CONTROLLER -> BuiltinCheck.REPLICASET_OVERSHOOT;
      case STATEFUL_SET -> BuiltinCheck.STATEFULSET_ORDINALS;
      case DAEMON_SET -> BuiltinCheck.DAEMONSET_PER_NODE;
      case JOB -> BuiltinCheck.JOB_PARALLELISM;
      case DEPLOYMENT -> null;
    };
    if (check == null) {
      return Judgement.HOLDS;
    }
    notes.judged(check);
    String place = place(owner.workload, revision.object());
    JsonObject given = owner.latest().object("spec").object("selector");
    LabelSelector selector = LabelSelector
        .of(owner.workload == WorkloadKind.REPLICATION_CONTROLLER
            ? JsonObject.EMPTY.with("matchLabels", given)
            : given);
    // A Pod that has stopped matching is only waiting to be released. A StatefulSet's keeps its identity until it goes.
    Predicate<JsonObject> rivals = pod -> place(owner.workload, pod).equals(place)
        && selector.matches(Metadata.labels(pod))
        && (owner.workload == WorkloadKind.STATEFUL_SET || Kinds.isLive(revision.type(), pod));
    long count = owner.children("Pod").stream().filter(rivals).count();
    long most = owner.versionsFor(served.work()).stream()
        .mapToLong(version -> most(owner.workload, version.object("spec"), revision.object())).max().orElseThrow();
    if (count <= most + owner.gifts) {
      return Judgement.HOLDS;
    }
    Witness witness = Witness.at(served,
        Compared.count(revision.type(), pod -> workloads.ownerOf(pod).equals(Optional.of(owner)) && rivals.test(pod)),
        owner.compared("spec.replicas", "spec.parallelism", "spec.ordinals"));
    return new Judgement.Violated(Violation
        .of(check, "at most " + Phrases.counted(most, "Pod") + " of " + owner + place,
            count + " " + Phrases.at(world.nanos(), revision.number()), witness)
        .because(EventPhrases.site(served) + " creates a Pod without counting all that there are.",
            "track creates until the cache shows them, or give Pods fixed names."));
  }

  /** Pods in the same place count against each other. */
  private static String place(WorkloadKind workload, JsonObject pod) {
    return switch (workload) {
      case STATEFUL_SET -> " with ordinal " + ordinal(pod);
      case DAEMON_SET -> " on " + nodeOf(pod);
      default -> "";
    };
  }

  private static long most(WorkloadKind workload, JsonObject spec, JsonObject pod) {
    return switch (workload) {
      case STATEFUL_SET -> {
        long offset = ordinal(pod) - spec.object("ordinals").integer("start", 0);
        yield offset >= 0 && offset < spec.integer("replicas", 1) ? 1 : 0;
      }
      case DAEMON_SET ->
        RolloutBounds.amount(spec.at("updateStrategy", "rollingUpdate", "maxSurge"), 1, true) > 0 ? 2 : 1;
      case JOB -> spec.integer("parallelism", 1);
      default -> spec.integer("replicas", 1);
    };
  }

  /** -1 if it has none. */
  private static long ordinal(JsonObject pod) {
    String index = Metadata.labels(pod).text("apps.kubernetes.io/pod-index");
    Matcher matcher = ORDINAL.matcher(index.isEmpty() ? Metadata.name(pod) : "-" + index);
    return matcher.matches() ? Long.parseLong(matcher.group(1)) : -1;
  }

  /** The node that a daemon Pod is on, or that its affinity ties it to. */
  static String nodeOf(JsonObject pod) {
    JsonObject spec = pod.object("spec");
    return spec.has("nodeName")
        ? spec.text("nodeName")
        : spec.object("affinity").object("nodeAffinity").object("requiredDuringSchedulingIgnoredDuringExecution")
            .array("nodeSelectorTerms").objects().stream().flatMap(term -> term.array("matchFields").objects().stream())
            .flatMap(field -> field.array("values").texts().stream()).findFirst().orElse(Metadata.name(pod));
  }
}
