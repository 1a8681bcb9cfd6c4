package dev.kubesim.engine.internal.run;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A controller on the kit that keeps {@code spec.replicas} ConfigMaps for each Widget, and then reports its generation.
 * Each argument gives it a {@link Flaw}.
 */
public final class Widgets implements ControllerDefinition {
  public static final ResourceType WIDGETS = new ResourceType("example.com", "v1", "Widget", "widgets", true);
  public static final ResourceType MAPS = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
  /** A step that creates the Widget {@code w}, with two replicas. */
  public static final String CREATE =
      "{create: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {replicas: 2}}}";

  private static final String SET_UP = """
      cluster: {controllers: false}
      setup:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: widgets.example.com}
          spec:
            group: example.com
            scope: Namespaced
            names: {kind: Widget, singular: widget, plural: widgets}
            versions:
              - name: v1
                served: true
                storage: true
                subresources:
                  status: {}
                  scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
                schema:
                  openAPIV3Schema:
                    type: object
                    properties:
                      spec: {type: object, properties: {replicas: {type: integer}}}
                      status:
                        type: object
                        properties: {observedGeneration: {type: integer}, note: {type: string}}
      """;

  /** What it can do wrong, or just oddly. */
  public enum Flaw {
    /** It counts the children in its cache, and makes the rest under generated names. */
    COUNTS_ITS_CACHE,
    /** Its status is different each time. */
    STAMPS_STATUS,
    /** It writes a new status every ten seconds, which is no bug. */
    HEARTBEAT,
    /** It reports one more than the generation. */
    RUNS_AHEAD,
    /** It reconciles only the first generation. */
    IGNORES_EDITS,
    /** It reports the generation first, and takes that for the work being done. */
    STATUS_FIRST,
    /** It adds a finalizer, and never removes it. */
    KEEPS_FINALIZER,
    /** Its reconciles fail for a Widget with more than two replicas. */
    FAILS_WHEN_LARGE,
    /** A process that starts in the first half minute gives its second child a name that is invalid. */
    MISNAMES_AT_FIRST,
    /** It sets {@code status.note} to the name of its Widget's controller. Two of these fight. */
    INSISTS
  }

  private final Set<Flaw> flaws = EnumSet.noneOf(Flaw.class);
  private String note = "";
  private int stamps;

  /** A scenario of this controller, with more of its spec in YAML. */
  public static Scenario scenario(String spec, Flaw... flaws) {
    return withControllers(entry("widgets", flaws), spec);
  }

  public static Scenario withControllers(String entries, String spec) {
    return TestRuns.scenario(SET_UP + "controllers: [" + entries + "]\n" + spec);
  }

  /** An entry of {@code controllers}. */
  public static String entry(String name, Flaw... flaws) {
    return "{name: " + name + ", kit: " + Widgets.class.getName() + ", args: "
        + Stream.concat(Stream.of(name), Stream.of(flaws).map(Flaw::name)).toList() + "}";
  }

  @Override
  public void define(Manager manager, List<String> args) {
    args.stream().skip(1).map(Flaw::valueOf).forEach(flaws::add);
    if (manager.elapsedNanos() > Duration.ofSeconds(30).toNanos()) {
      flaws.remove(Flaw.MISNAMES_AT_FIRST);
    }
    note = flaws.contains(Flaw.INSISTS) ? args.getFirst() : "";
    Informer widgets = manager.informer(WIDGETS);
    Informer maps = manager.informer(MAPS);
    Controller<ObjectKey> controller =
        new Controller<>(manager, 1, widgets.store()::get, (_, reconcile) -> reconcile(reconcile, maps));
    widgets.store().onChange(change -> controller.enqueue(change.key()));
    controller.startAfter(List.of(widgets, maps));
    if (flaws.contains(Flaw.HEARTBEAT)) {
      beat(manager);
    }
  }

  private void beat(Manager manager) {
    manager.schedule(Duration.ofSeconds(10), () -> manager.client()
        .send(status("w", JsonObject.EMPTY.with("note", "beat " + ++stamps)), _ -> beat(manager)));
  }

  private void reconcile(Reconcile reconcile, Informer maps) {
    JsonObject widget = reconcile.subject();
    long replicas = widget.object("spec").integer("replicas", 0);
    boolean isReported = widget.object("status").integer("observedGeneration", 0) == Metadata.generation(widget);
    if (flaws.contains(Flaw.FAILS_WHEN_LARGE) && replicas > 2) {
      reconcile.finish(Result.FAILED);
      return;
    }
    if ((flaws.contains(Flaw.IGNORES_EDITS) && Metadata.generation(widget) > 1)
        || (flaws.contains(Flaw.STATUS_FIRST) && isReported)) {
      reconcile.finish(Result.DONE);
      return;
    }
    reconcile.cacheRead(maps);
    Deque<ApiRequest> writes = new ArrayDeque<>();
    if (flaws.contains(Flaw.KEEPS_FINALIZER) && Metadata.finalizers(widget).isEmpty()) {
      writes.add(Requests.replaceMetadata(WIDGETS, widget, "finalizers", List.of(Json.of("example.com/keep"))));
    }
    for (long i =
        maps.store().list().stream().filter(map -> !Metadata.owners(map).isEmpty()).count(); i < replicas; i++) {
      writes.add(ApiRequest.post(MAPS.path("default"), child(widget, i)));
    }
    JsonObject status = statusOf(widget);
    if (!widget.object("status").fields().entrySet().containsAll(status.fields().entrySet())) {
      (flaws.contains(Flaw.STATUS_FIRST) ? writes.reversed() : writes).add(status(Metadata.name(widget), status));
    }
    send(reconcile, writes);
  }

  private JsonObject child(JsonObject widget, long index) {
    JsonObject owner = JsonObject.EMPTY.with("apiVersion", WIDGETS.apiVersion()).with("kind", WIDGETS.kind())
        .with("name", Metadata.name(widget)).with("uid", Metadata.uid(widget)).with("controller", true);
    JsonObject named = flaws.contains(Flaw.COUNTS_ITS_CACHE)
        ? JsonObject.EMPTY.with("generateName", Metadata.name(widget) + "-")
        : JsonObject.EMPTY.with("name",
            Metadata.name(widget) + (flaws.contains(Flaw.MISNAMES_AT_FIRST) && index == 1 ? "_" : "-") + index);
    return JsonObject.EMPTY.with("metadata", named.with("ownerReferences", JsonArray.of(owner)));
  }

  private JsonObject statusOf(JsonObject widget) {
    JsonObject status = JsonObject.EMPTY.with("observedGeneration",
        Metadata.generation(widget) + (flaws.contains(Flaw.RUNS_AHEAD) ? 1 : 0));
    String text = flaws.contains(Flaw.STAMPS_STATUS) ? "stamp " + ++stamps : note;
    return text.isEmpty() ? status : status.with("note", text);
  }

  private static ApiRequest status(String widget, JsonObject status) {
    return ApiRequest.patch(WIDGETS.path("default") + "/" + widget + "/status", ApiRequest.MERGE_PATCH,
        JsonObject.EMPTY.with("status", status));
  }

  /** A child that is there already is as good as made. */
  private static void send(Reconcile reconcile, Deque<ApiRequest> writes) {
    if (writes.isEmpty()) {
      reconcile.finish(Result.DONE);
    } else {
      reconcile.client().send(writes.remove(), _ -> send(reconcile, writes));
    }
  }
}
