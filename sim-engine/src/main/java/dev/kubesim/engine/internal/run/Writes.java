package dev.kubesim.engine.internal.run;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.check.ReplicaCounts;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.History;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * The steps that write, made straight to the server as kubectl would make them. A step whose kind or target a
 * controller has yet to make waits for it, as a person would.
 */
final class Writes {
  private static final String OPTIONS = "?fieldManager=kubectl&fieldValidation=Strict";
  private static final List<String> USUAL_REPLICAS = List.of("spec", "replicas");

  private final World world;
  private final Predicate<BooleanSupplier> await;

  /** {@code await} runs the simulation until a condition holds, and gives false if the cluster settles first. */
  Writes(World world, Predicate<BooleanSupplier> await) {
    this.world = world;
    this.await = await;
  }

  void apply(Manifest manifest, boolean mayWait) {
    JsonObject object = manifest.object();
    String apiVersion = object.text("apiVersion");
    String kind = object.text("kind");
    BooleanSupplier isKnown = () -> world.server().findType(apiVersion, kind).isPresent();
    if (!(mayWait ? await.test(isKnown) : isKnown.getAsBoolean())) {
      refuse(manifest.origin(), "the cluster has no kind " + kind + " in " + apiVersion + "; is its CRD under setup?");
      return;
    }
    ResourceType type = world.server().findType(apiVersion, kind).orElseThrow();
    String namespace = Metadata.namespace(object).isEmpty() ? "default" : Metadata.namespace(object);
    String name = Metadata.name(object);
    String replicas = ReplicaCounts.path(world, type).map(path -> object.at(path.toArray(String[]::new)))
        .map(count -> " with replicas: " + count).orElse("");
    send(manifest.origin(), "applies " + kind + " " + name + replicas, name.isEmpty()
        ? ApiRequest.post(type.path(namespace) + OPTIONS, object)
        : ApiRequest.patch(path(type, namespace, name) + OPTIONS + "&force=true", ApiRequest.APPLY_PATCH, object));
  }

  void scale(Step.Scale step) {
    find(step.target(), step.origin()).ifPresent(found -> {
      String what = "scales " + found.label() + " to " + step.replicas();
      Json count = Json.of(step.replicas());
      List<String> path = ReplicaCounts.path(world, found.type()).orElse(USUAL_REPLICAS);
      String[] fields = path.toArray(String[]::new);
      if (world.server().replicasPath(found.type()).equals(Optional.of(path))) {
        send(step.origin(), what, ApiRequest.patch(found.path() + "/scale" + OPTIONS, ApiRequest.MERGE_PATCH,
            JsonObject.EMPTY.withPath(count, "spec", "replicas")));
      } else if (ReplicaCounts.path(world, found.type()).isPresent()) {
        send(step.origin(), what,
            ApiRequest.patch(found.path() + OPTIONS, ApiRequest.MERGE_PATCH, JsonObject.EMPTY.withPath(count, fields)));
      } else {
        refuse(step.origin(), found.type().kind() + " has no scale subresource; give its CRD one, or say under"
            + " replicaCounts where it keeps its count");
      }
    });
  }

  void patch(Step.Patch step) {
    find(step.target(), step.origin()).ifPresent(found -> send(step.origin(),
        "patches " + found.label() + " with " + step.merge(),
        ApiRequest.patch(found.path() + OPTIONS, ApiRequest.MERGE_PATCH, step.merge())));
  }

  void delete(Step.Delete step) {
    find(step.target(), step.origin()).ifPresent(found -> send(step.origin(), "deletes " + found.label(),
        ApiRequest.delete(found.path(), JsonObject.EMPTY.with("propagationPolicy", "Background"))));
  }

  private record Found(ResourceType type, String label, String path) {}

  private Optional<Found> find(Target target, Origin origin) {
    boolean exists = await.test(() -> world.server().findType(target.resource())
        .flatMap(type -> world.server().object(type,
            new ObjectKey(type.namespaced() ? target.namespace() : "", target.name())))
        .isPresent());
    Optional<ResourceType> type = world.server().findType(target.resource());
    if (!exists) {
      refuse(origin, type.isEmpty()
          ? "the cluster has no kind \"" + target.resource() + "\""
          : target + " does not exist" + (type.get().namespaced() ? " in namespace " + target.namespace() : ""));
      return Optional.empty();
    }
    return type.map(known -> new Found(known, known.kind() + " " + target.name(),
        path(known, target.namespace(), target.name())));
  }

  private static String path(ResourceType type, String namespace, String name) {
    return type.path(encode(namespace)) + "/" + encode(name);
  }

  private static String encode(String segment) {
    return URLEncoder.encode(segment, StandardCharsets.UTF_8).replace("+", "%20");
  }

  private void send(Origin origin, String what, ApiRequest request) {
    if (world.isOver()) {
      return;
    }
    History.Change<ApiResponse> change = world.history().during(() -> world.server().handle(request));
    if (change.result().isSuccess()) {
      world.trace().add(new Event.Stepped(what, change.revisions()));
    } else if (change.result().code() == 501) {
      world.conclude(new Outcome.Unknown(origin + ": " + change.result().object().text("message"), ""));
    } else {
      refuse(origin, "the API server refused this: " + change.result().object().text("message"));
    }
  }

  private void refuse(Origin origin, String problem) {
    world.conclude(new Outcome.Refused(origin, problem));
  }
}
