package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.registry.Strategy;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Removes an object, or marks it if finalizers or a grace period hold it. Its dependents are not touched here. */
final class Deletes {
  private static final String ORPHAN = "orphan";
  private static final String FOREGROUND = "foregroundDeletion";
  private static final String GRACE = "deletionGracePeriodSeconds";
  private static final String DEADLINE = "deletionTimestamp";

  /** A hundred years, which keeps a deadline within the four digits that a year has. */
  private static final long LONGEST_GRACE_SECONDS = 100L * 365 * 24 * 3600;

  private final ServerState cluster;
  private final AdmissionChain admission;
  private final Writes writes;

  Deletes(ServerState cluster, AdmissionChain admission, Writes writes) {
    this.cluster = cluster;
    this.admission = admission;
    this.writes = writes;
  }

  Answer answer(Call call) {
    DeleteOptions options = DeleteOptions.of(call);
    JsonObject outcome = delete(call, cluster.require(call.resource(), call.key()), options);
    if (call.type().group().equals("batch") && call.type().kind().equals("Job") && options.policy().isEmpty()) {
      call.warnings().add("child pods are preserved by default when jobs are deleted; set propagationPolicy=Background "
          + "to remove them or set propagationPolicy=Orphan to suppress this warning");
    }
    boolean pending =
        options.legacy() && options.policy().equals("Background")
            && cluster.store().get(call.resource().storage(), call.key()) != null;
    return new Answer(pending ? 202 : 200, outcome);
  }

  /** Deletes the items of a list one by one, up to the first that is refused. */
  void deleteAll(Call call, List<JsonObject> items) {
    DeleteOptions options = DeleteOptions.of(call);
    Runnable deleting = () -> {
      for (JsonObject listed : items) {
        JsonObject live = cluster.read(call.resource(), ObjectKey.of(listed));
        if (live != null) {
          delete(call, live, options);
        }
      }
    };
    if (admission.mayStop(call.type())) {
      cluster.inquiry().rehearse(deleting);
    }
    deleting.run();
  }

  /** Gives what the client is told: the object, or a {@code Status} if it has gone. */
  JsonObject delete(Call request, JsonObject live, DeleteOptions options) {
    Call call = request.withDryRun(options.dryRun());
    checkPreconditions(call.type(), live, options.preconditions());
    admission.admitDelete(call, live, options);
    Strategy strategy = call.resource().strategy();
    JsonObject emptying = Metadata.isBeingDeleted(live) ? null : strategy.startEmptying(live, cluster.now());
    if (emptying != null) {
      JsonObject metadata = withPolicy(emptying.object("metadata"), options, strategy).with(DEADLINE, cluster.now());
      JsonObject marked = writes.saveIfChanged(call, emptying.with("metadata", metadata), live, Blanks.NONE);
      return strategy.isHeld(marked) || metadata.has("finalizers") ? marked : remove(call, marked);
    }
    if (strategy.isHeld(live)) {
      return live;
    }
    JsonObject metadata = live.object("metadata");
    long remaining = metadata.integer(GRACE, 0);
    if (remaining > 0 && options.gracePeriod().orElse(remaining) >= remaining) {
      return live;
    }
    OptionalLong grace =
        metadata.has(DEADLINE) ? OptionalLong.empty() : strategy.gracePeriod(live, options.gracePeriod());
    metadata = withPolicy(metadata, options, strategy);
    if (remaining > 0) {
      metadata = hastened(metadata, options.gracePeriod().orElseThrow());
    } else if (grace.isPresent() || metadata.has("finalizers")) {
      metadata = marked(metadata, Math.min(grace.orElse(0), LONGEST_GRACE_SECONDS));
    } else {
      return remove(call, live);
    }
    JsonObject marked = writes.saveIfChanged(call, live.with("metadata", metadata), live, Blanks.NONE);
    return metadata.has("finalizers") || metadata.integer(GRACE, 0) > 0 ? marked : remove(call, marked);
  }

  static void checkPreconditions(ResourceType type, JsonObject live, JsonObject preconditions) {
    JsonObject metadata = live.object("metadata");
    for (String field : List.of("uid", "resourceVersion")) {
      if (preconditions.has(field) && !preconditions.text(field).equals(metadata.text(field))) {
        String label = field.equals("uid") ? "UID" : "ResourceVersion";
        if (type.equals(BuiltinResources.NAMESPACES.type()) || type.equals(BuiltinResources.DEFINITIONS.type())) {
          throw ApiFailure.conflict(type.group(), type.plural(), metadata.text("name"), "Precondition failed: " + label
              + " in precondition: " + preconditions.text(field) + ", " + label + " in object meta: "
              + metadata.text(field));
        }
        throw ApiFailure.conflict(type.group(), type.kind(), metadata.text("name"),
            "the " + label + " in the precondition (" + preconditions.text(field) + ") does not match the " + label
                + " in record (" + metadata.text(field) + "). The object might have been "
                + (field.equals("uid") ? "deleted and then recreated" : "modified"));
      }
    }
  }

  /** The policy reaches the garbage collector as a finalizer. Without one, a finalizer already there decides. */
  private static JsonObject withPolicy(JsonObject metadata, DeleteOptions options, Strategy strategy) {
    List<String> finalizers = metadata.array("finalizers").texts();
    String wanted = switch (options.policy()) {
      case "Orphan" -> ORPHAN;
      case "Foreground" -> FOREGROUND;
      case "Background" -> "";
      default -> finalizers.stream().filter(Deletes::isPolicy).findFirst()
          .orElse(strategy.has(Trait.ORPHANS_BY_DEFAULT) ? ORPHAN : "");
    };
    if (strategy.has(Trait.NO_PROPAGATION) || finalizers.contains(wanted)) {
      return metadata;
    }
    List<String> changed = new ArrayList<>(finalizers);
    changed.removeIf(Deletes::isPolicy);
    if (!wanted.isEmpty()) {
      changed.add(wanted);
    }
    return metadata.withOptional("finalizers", changed.isEmpty() ? null : JsonArray.ofTexts(changed));
  }

  private static boolean isPolicy(String finalizer) {
    return finalizer.equals(ORPHAN) || finalizer.equals(FOREGROUND);
  }

  private JsonObject marked(JsonObject metadata, long graceSeconds) {
    if (metadata.has(DEADLINE)) {
      return metadata.with(GRACE, 0);
    }
    long generation = metadata.integer("generation", 0);
    return (generation > 0 ? metadata.with("generation", generation + 1) : metadata)
        .with(DEADLINE, Times.seconds(cluster.scheduler().instant().plusSeconds(graceSeconds)))
        .with(GRACE, graceSeconds);
  }

  /** A shorter grace period counts from the first delete, but its deadline is never in the past. */
  private JsonObject hastened(JsonObject metadata, long graceSeconds) {
    Instant now = cluster.scheduler().instant();
    Instant deadline =
        Times.parse(metadata.text(DEADLINE)).orElse(now).plusSeconds(graceSeconds - metadata.integer(GRACE, 0));
    return deadline.isBefore(now)
        ? metadata.with(DEADLINE, Times.seconds(now)).with(GRACE, Math.min(graceSeconds, 1))
        : metadata.with(DEADLINE, Times.seconds(deadline)).with(GRACE, graceSeconds);
  }

  private JsonObject remove(Call call, JsonObject object) {
    JsonObject removed = cluster.stores(call) ? cluster.store().remove(call.resource().storage(), object) : object;
    if (call.resource().strategy().has(Trait.RETURNS_DELETED)) {
      return removed;
    }
    JsonObject details = ApiFailure.details(call.type().group(), call.type().plural(), Metadata.name(object));
    return ApiFailure.status("Success").with("details", details.with("uid", Metadata.uid(object)));
  }
}
