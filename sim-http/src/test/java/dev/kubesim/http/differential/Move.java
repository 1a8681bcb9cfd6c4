package dev.kubesim.http.differential;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Draws the requests of one step. Given equal choices and like objects, it does the same in both clusters.
 *
 * @param family an entry of {@code workloads.yaml}
 * @param objects in the order of {@link Likeness#entries}
 */
record Move(JsonObject family, String namespace, List<JsonObject> objects, Choices choices, Instant now) {
  private static final String HOLD = "example.com/hold";
  /** A ConfigMap is owned only by those before it here: which of a cycle goes first is a race. */
  private static final List<String> LINKED = List.of("a", "b", "c", "d", "e");

  /** Passes over moves that have nothing to act on. */
  List<ApiRequest> requests() {
    if (objects.isEmpty()) {
      return List.of(ApiRequest.post(Site.collection("Namespace", ""),
          JsonObject.EMPTY.withPath(Json.of(namespace), "metadata", "name")));
    }
    if (family.has("object") && pick(this::isMain).isEmpty() && pick(this::isDoomedNamespace).isEmpty()) {
      JsonObject object = (JsonObject) Menu.draw(family.object("object"), choices, false);
      return List.of(ApiRequest.post(Site.collection(object.text("kind"), namespace), object));
    }
    List<ApiRequest> requests = List.of();
    while (requests.isEmpty()) {
      requests = draw(choices.oneOf(family.array("moves").texts()));
    }
    return requests;
  }

  private List<ApiRequest> draw(String move) {
    return switch (move) {
      case "edit" -> on(this::isMain,
          main -> patch(main, Menu.draw(choices.oneOf(family.array("edits").items()), choices, false)));
      case "delete" -> on(this::isMain, this::delete);
      case "deleteChild" -> on(it -> it.text("kind").equals("ReplicaSet"), set -> ApiRequest.delete(Site.path(set)));
      case "deletePod" -> on(Move::isLivePod, pod -> ApiRequest.delete(Site.path(pod)));
      case "finishPod" -> on(Move::isLivePod, pod -> StandInKubelet.end(pod, 0, now));
      case "failPod" -> on(Move::isLivePod, pod -> StandInKubelet.end(pod, 1 + choices.below(2), now));
      case "sickenPod" -> on(Move::isLivePod, pod -> StandInKubelet.run(pod, false, now));
      case "disownPod" -> on(Move::isLivePod,
          pod -> patch(pod, JsonObject.EMPTY.withPath(Json.of("other"), "metadata", "labels", "app")));
      case "holdPod" -> pick(Move::isLivePod)
          .map(pod -> List.of(finalizer(pod, "finalizers"), ApiRequest.delete(Site.path(pod)))).orElse(List.of());
      case "release" ->
        on(it -> Metadata.finalizers(it).contains(HOLD), it -> finalizer(it, "$deleteFromPrimitiveList/finalizers"));
      case "addDependent" -> addDependent(choices.oneOf(LINKED));
      case "changeOwners" -> on(it -> isLinked(it) && !Metadata.isBeingDeleted(it),
          it -> patch(it, JsonObject.EMPTY.withPath(owners(Metadata.name(it)), "metadata", "ownerReferences")));
      case "deleteAny" -> on(Move::isLinked, this::delete);
      case "deleteNamespace" -> on(it -> it.text("kind").equals("Namespace"), it -> ApiRequest.delete(Site.path(it)));
      default -> throw new IllegalArgumentException("workloads.yaml names the unknown move " + move);
    };
  }

  private List<ApiRequest> addDependent(String name) {
    if (pick(it -> Metadata.name(it).equals(name)).isPresent()) {
      return List.of();
    }
    JsonObject metadata = JsonObject.EMPTY.with("name", name).with("ownerReferences", owners(name))
        .with("finalizers", JsonArray.ofTexts(choices.chance(0.4) ? List.of(HOLD) : List.of()));
    return List
        .of(ApiRequest.post(Site.collection("ConfigMap", namespace), JsonObject.EMPTY.with("metadata", metadata)));
  }

  /** Only the last can fail to block its owners. For one with dependents, a race would decide how it is deleted. */
  private JsonArray owners(String name) {
    List<JsonObject> references = new ArrayList<>();
    for (JsonObject owner : objects) {
      if (isLinked(owner) && Metadata.name(owner).compareTo(name) < 0 && choices.chance(0.6)) {
        references.add(JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "ConfigMap")
            .with("name", Metadata.name(owner)).with("uid", Metadata.uid(owner))
            .with("blockOwnerDeletion", !name.equals(LINKED.get(LINKED.size() - 1)) || choices.chance(0.5)));
      }
    }
    return JsonArray.copyOf(references);
  }

  private ApiRequest delete(JsonObject object) {
    return ApiRequest.delete(Site.path(object),
        JsonObject.EMPTY.with("propagationPolicy", choices.oneOf(List.of("Background", "Foreground", "Orphan"))));
  }

  private static ApiRequest patch(JsonObject object, Json patch) {
    return ApiRequest.patch(Site.path(object), ApiRequest.MERGE_PATCH, patch);
  }

  private static ApiRequest finalizer(JsonObject object, String field) {
    return ApiRequest.patch(Site.path(object), ApiRequest.STRATEGIC_PATCH,
        JsonObject.EMPTY.withPath(JsonArray.ofTexts(List.of(HOLD)), "metadata", field));
  }

  private List<ApiRequest> on(Predicate<JsonObject> suits, Function<JsonObject, ApiRequest> request) {
    return pick(suits).map(request).stream().toList();
  }

  private Optional<JsonObject> pick(Predicate<JsonObject> suits) {
    List<JsonObject> suitable = objects.stream().filter(suits).toList();
    return suitable.isEmpty() ? Optional.empty() : Optional.of(choices.oneOf(suitable));
  }

  private boolean isMain(JsonObject object) {
    return object.text("kind").equals(family.object("object").text("kind"));
  }

  private boolean isDoomedNamespace(JsonObject object) {
    return object.text("kind").equals("Namespace") && Metadata.isBeingDeleted(object);
  }

  private static boolean isLinked(JsonObject object) {
    return LINKED.contains(Metadata.name(object));
  }

  private static boolean isLivePod(JsonObject object) {
    return object.text("kind").equals("Pod") && object.object("status").text("phase").equals("Running");
  }
}
