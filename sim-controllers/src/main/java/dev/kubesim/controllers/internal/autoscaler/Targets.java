package dev.kubesim.controllers.internal.autoscaler;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.KindDiscovery;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Finds what autoscalers scale. Each kind is watched from when an autoscaler first names it. */
final class Targets {
  private static final ResourceType DEFINITION = new ResourceType("apiextensions.k8s.io", "v1",
      "CustomResourceDefinition", "customresourcedefinitions", false);

  private final Manager manager;
  private final Index autoscalersByTarget;
  private final Informer autoscalers;
  private final Consumer<ObjectKey> wake;
  private final Map<String, Informer> byKind = new HashMap<>();
  private boolean watchingDefinitions;

  /**
   * A target.
   *
   * @param object as the cache holds it; empty if it does not yet
   * @param scale its scale subresource, read from the server
   */
  record Target(JsonObject object, String scalePath, JsonObject scale) {
    long replicas() {
      return scale.object("spec").integer("replicas", 0);
    }
  }

  /** Told why there is no target, and whether trying again could help although nothing has changed. */
  interface Failure {
    void accept(String error, boolean passing);
  }

  Targets(Manager manager, Informer autoscalers, Consumer<ObjectKey> wake) {
    this.manager = manager;
    this.autoscalers = autoscalers;
    this.wake = wake;
    this.autoscalersByTarget = autoscalers.store().index(it -> List.of(kind(it) + "/" + key(it)));
  }

  /** The autoscalers that have the same target as {@code autoscaler}, which may be one of them. */
  List<JsonObject> rivals(JsonObject autoscaler) {
    return autoscalersByTarget.get(kind(autoscaler) + "/" + key(autoscaler));
  }

  void find(Reconcile reconcile, Consumer<Target> then, Failure failed) {
    Informer known = byKind.get(kind(reconcile.subject()));
    if (known != null && known.store().get(key(reconcile.subject())) != null) {
      readScale(reconcile, known, then, failed);
    } else {
      discover(reconcile, informer -> informer.whenSynced(() -> readScale(reconcile, informer, then, failed)), failed);
    }
  }

  private void readScale(Reconcile reconcile, Informer informer, Consumer<Target> then, Failure failed) {
    ObjectKey key = key(reconcile.subject());
    String path = Requests.path(informer.type(), key) + "/scale";
    reconcile.client().send(ApiRequest.get(path), reply -> {
      reconcile.cacheRead(informer);
      if (reply.ok()) {
        then.accept(new Target(Objects.requireNonNullElse(informer.store().get(key), JsonObject.EMPTY), path,
            reply.body()));
      } else {
        watchDefinitions();
        failed.accept(reply.message(), isPassing(reply));
      }
    });
  }

  /** As in Kubernetes, the version in the reference does not matter. */
  private void discover(Reconcile reconcile, Consumer<Informer> then, Failure failed) {
    JsonObject autoscaler = reconcile.subject();
    String kind = reference(autoscaler).text("kind");
    KindDiscovery.deletableTypes(reconcile.client(), types -> {
      watchDefinitions();
      types.stream().filter(type -> type.kind().equals(kind) && type.group().equals(group(autoscaler))).findFirst()
          .ifPresentOrElse(type -> then.accept(watch(kind(autoscaler), type)), () -> failed
              .accept("no matches for kind \"" + kind + "\" in group \"" + group(autoscaler) + "\"", false));
    }, () -> failed.accept("unable to retrieve the complete list of server APIs", true));
  }

  private Informer watch(String kind, ResourceType type) {
    Informer informer = byKind.computeIfAbsent(kind, unused -> {
      Informer started = manager.informer(type, Informer.Options.DEFAULT.asOptional());
      started.store().onChange(change -> autoscalersByTarget.get(kind + "/" + change.key())
          .forEach(autoscaler -> wake.accept(ObjectKey.of(autoscaler))));
      return started;
    });
    informer.servedAs(type);
    return informer;
  }

  /** A kind, or its scale subresource, may be defined after the autoscaler that names it. */
  private void watchDefinitions() {
    if (!watchingDefinitions) {
      watchingDefinitions = true;
      manager.informer(DEFINITION).store().onChange(change -> autoscalers.store().list().stream()
          .filter(autoscaler -> group(autoscaler).equals(change.object().object("spec").text("group")))
          .forEach(autoscaler -> wake.accept(ObjectKey.of(autoscaler))));
    }
  }

  /** A 500 is the lasting answer for a custom resource that lacks its replicas field. */
  static boolean isPassing(Reply refusal) {
    return refusal.code() == 0 || refusal.code() > 500 || refusal.code() == 429 || refusal.conflict();
  }

  private static JsonObject reference(JsonObject autoscaler) {
    return autoscaler.object("spec").object("scaleTargetRef");
  }

  private static String group(JsonObject autoscaler) {
    String apiVersion = reference(autoscaler).text("apiVersion");
    return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
  }

  private static String kind(JsonObject autoscaler) {
    return reference(autoscaler).text("kind") + "." + group(autoscaler);
  }

  private static ObjectKey key(JsonObject autoscaler) {
    return new ObjectKey(Metadata.namespace(autoscaler), reference(autoscaler).text("name"));
  }
}
