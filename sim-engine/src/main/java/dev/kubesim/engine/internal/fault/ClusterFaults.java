package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.NodeManifest;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.engine.internal.network.Errand;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.OwnObjects;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.Check;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The faults that are real writes to the cluster. */
final class ClusterFaults {
  /** Well within the five tries that the Java Operator SDK gives a reconcile. */
  private static final int RIVAL_WRITES_PER_OBJECT = 2;

  private static final Pattern GENERATION = Pattern.compile("\"(generation|observedGeneration)\":\\d");

  private static final int CONFLICT = 409;

  private final World world;
  private final Map<String, Integer> rivalWrites = new HashMap<>();
  /** Objects that were deleted in order to be made again, by UID. */
  private final Map<String, Fault> recreating = new HashMap<>();
  private int unanswered;
  private boolean nodeIsDown;

  ClusterFaults(World world) {
    this.world = world;
    world.trace().subscribe(entry -> entry.event().revisions().forEach(this::createAgainIfGone));
  }

  /** Any field that the rival changed would be an input of the controller, and could rightly change its output. */
  void writeAsRival(Fault fault, RequestTarget target) {
    Kinds.typeOf(world.server(), target).ifPresent(type -> world.server()
        .object(type, new ObjectKey(type.namespaced() ? target.namespace() : "", target.name())).ifPresent(object -> {
          int writes = rivalWrites.merge(Metadata.uid(object), 1, Integer::sum);
          if (writes <= RIVAL_WRITES_PER_OBJECT) {
            write(fault,
                "a rival rewrites " + type.kind() + " " + target.name() + ", changing only its resourceVersion",
                () -> world.server().rewrite(type, ObjectKey.of(object)));
          }
        }));
  }

  boolean isRecreating() {
    return !recreating.isEmpty() || unanswered > 0;
  }

  /** Picks among the objects with a spec that the scenario itself made in a namespace. */
  void recreate(Fault fault) {
    OwnObjects own = new OwnObjects(world);
    List<Revision> made = world.trace().entries().stream().filter(entry -> entry.event() instanceof Event.Stepped)
        .flatMap(entry -> entry.event().revisions().stream())
        .filter(revision -> revision.before() == null && revision.type().namespaced() && revision.object().has("spec")
            && !hasNumberedGeneration(revision.type()) && !own.supports(revision.object())
            && current(revision).filter(object -> object.has("spec") && !Metadata.isBeingDeleted(object)).isPresent())
        .toList();
    pick(fault, made).ifPresent(victim -> {
      String uid = Metadata.uid(current(victim).orElseThrow());
      write(fault, "deletes " + victim.type().kind() + " " + Metadata.name(victim.object()) + ", to make it again",
          ApiRequest.delete(Requests.path(victim.type(), victim.object()),
              JsonObject.EMPTY.with("propagationPolicy", "Background")),
          Duration.ZERO, response -> {
            if (response.isSuccess()) {
              recreating.put(uid, fault);
              world.disturbances().replacing(uid);
            }
          });
    });
  }

  /** A check that names a generation by its number could not hold of a new object, however good the controller. */
  private boolean hasNumberedGeneration(ResourceType type) {
    return world.scenario().checks().anyMatch(check -> check instanceof Check.Matches matches
        && world.server().findType(matches.partial().text("kind")).filter(type::sameResource).isPresent()
        && GENERATION.matcher(matches.partial().toString()).find());
  }

  private Optional<JsonObject> current(Revision revision) {
    return world.server().object(revision.type(), ObjectKey.of(revision.object()));
  }

  private void createAgainIfGone(Revision revision) {
    Fault fault = revision.after() == null ? recreating.get(Metadata.uid(revision.object())) : null;
    if (fault != null) {
      JsonObject old = revision.object();
      JsonObject again = old.without("status").with("metadata", old.object("metadata")
          .map((key, value) -> List.of("name", "namespace", "labels", "annotations").contains(key) ? value : null));
      world.loop().schedule(fault.duration(), () -> {
        recreating.remove(Metadata.uid(old));
        write(fault, "creates " + revision.type().kind() + " " + Metadata.name(old) + " again",
            ApiRequest.post(revision.type().path(Metadata.namespace(old)) + "?fieldManager=kubectl", again),
            world.scenario().limits().settle(), response -> requireAdmitted(response, old));
      });
    }
  }

  /** As a kubelet that is short of memory does. A Pod that is meant to finish is spared, since its Job could fail. */
  void failPod(Fault fault) {
    ResourceType type = world.server().findType("v1", "Pod").orElseThrow();
    pick(fault, world.server().objects(type).stream()
        .filter(pod -> Kinds.isLive(type, pod) && pod.object("status").text("phase").equals("Running")
            && pod.object("spec").text("restartPolicy").equals("Always") && !Metadata.owners(pod).isEmpty())
        .toList()).ifPresent(pod -> {
          JsonObject status = pod.object("status");
          JsonArray conditions = status.array("conditions").mapObjects(
              it -> it.text("type").matches("Ready|ContainersReady") ? it.with("status", "False") : it);
          write(fault, "evicts Pod " + Metadata.name(pod) + ", which is left Failed", Requests.updateStatus(type, pod,
              status.with("phase", "Failed").with("reason", "Evicted")
                  .with("message", "The node was low on resource: memory.").with("conditions", conditions)));
        });
  }

  void failNode(Fault fault) {
    ResourceType type = world.server().findType("v1", "Node").orElseThrow();
    Function<JsonObject, Boolean> hasFailed =
        node -> node.object("metadata").object("annotations").has(NodeManifest.FAILED_ANNOTATION);
    pick(fault, world.server().objects(type).stream().filter(node -> !nodeIsDown && !hasFailed.apply(node)).toList())
        .ifPresent(node -> {
          Function<Json, ApiRequest> marking =
              value -> ApiRequest.patch(Requests.path(type, node), ApiRequest.MERGE_PATCH,
                  JsonObject.EMPTY.withPath(value, "metadata", "annotations", NodeManifest.FAILED_ANNOTATION));
          nodeIsDown = true;
          write(fault, "fails Node " + Metadata.name(node) + " for " + Phrases.seconds(fault.duration()),
              marking.apply(Json.of("true")));
          world.disturbances().disturbedFor(fault.duration());
          world.loop().schedule(fault.duration(), () -> {
            nodeIsDown = false;
            write(fault, "brings Node " + Metadata.name(node) + " back", marking.apply(Json.Null.INSTANCE),
                world.scenario().limits().settle(), response -> requireAdmitted(response, node));
          });
        });
  }

  private static <T> Optional<T> pick(Fault fault, List<T> candidates) {
    return candidates.isEmpty() ? Optional.empty() : Optional.of(candidates.get(fault.victim() % candidates.size()));
  }

  private void write(Fault fault, String what, Runnable writing) {
    List<Revision> revisions = world.history().madeBy(writing);
    if (!revisions.isEmpty()) {
      world.trace().add(new Event.Faulted(fault, what, revisions));
    }
  }

  /** A fault that a webhook keeps from being undone would leave a state that no controller is to blame for. */
  private void requireAdmitted(ApiResponse response, JsonObject object) {
    boolean wasReviewed = world.trace().entries().getLast().event() instanceof Event.Reviewed;
    if (!response.isSuccess() && wasReviewed && response.code() != CONFLICT) {
      world.ending()
          .conclude(new Outcome.Unknown("a fault could not put " + object.text("kind") + " " + Metadata.name(object)
              + " back: " + response.object().text("message"), ""));
    }
  }

  private void write(Fault fault, String what, ApiRequest request) {
    write(fault, what, request, Duration.ZERO, _ -> {});
  }

  private void write(Fault fault, String what, ApiRequest request, Duration patience, Consumer<ApiResponse> then) {
    unanswered++;
    Errand.run(world, request, patience, change -> {
      unanswered--;
      then.accept(change.result());
      if (!change.revisions().isEmpty()) {
        world.trace().add(new Event.Faulted(fault, what, change.revisions()));
      }
    });
  }
}
