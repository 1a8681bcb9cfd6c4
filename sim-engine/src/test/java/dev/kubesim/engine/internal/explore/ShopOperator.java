package dev.kubesim.engine.internal.explore;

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
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.controllers.kit.Store;
import dev.kubesim.engine.internal.compare.MergePatches;
import dev.kubesim.runtime.Choices;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A correct operator on the kit, unless its argument names a {@link Habit}. */
public final class ShopOperator implements ControllerDefinition {
  /** What real operators do: first by mistake, and then on purpose. */
  enum Habit {
    NONE, KEEPS_INGRESS, KEEPS_SHELVES, KEEPS_ERROR, NEEDS_THEME, PLAIN_NAMES, SHARED_SELECTOR, SHARED_BINDING,
    LEAVES_BINDING, WAITS_FOR_PODS, NEW_PASSWORDS, BLIND_TO_CHILDREN, BLIND_TO_LOGIN, REMEMBERS_NAMES, LEAKS_LABELS,
    NEVER_UPDATES_SERVICE, SHUFFLES_ENV, FORGETS_INGRESS, OWNS_LOGIN, SELECTS_BY_LABELS,
    DELETES_BY_NAME,

    POLLS, COUNTS_EDITS, REFUSES_TO_SHRINK
  }

  static final String SCENARIO = """
      setup:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: shops.example.com}
          spec:
            group: example.com
            scope: Namespaced
            names: {kind: Shop, plural: shops, singular: shop}
            versions:
              - name: v1
                served: true
                storage: true
                subresources: {status: {}}
                schema:
                  openAPIV3Schema:
                    type: object
                    properties:
                      status: {type: object, x-kubernetes-preserve-unknown-fields: true}
                      spec:
                        type: object
                        required: [image, replicas, port, loginName]
                        properties:
                          image: {type: string, minLength: 1}
                          replicas: {type: integer, minimum: 1, maximum: 3}
                          port: {type: integer, minimum: 1, maximum: 65535}
                          loginName: {type: string}
                          labels: {type: object, additionalProperties: {type: string}}
                          shelves: {type: array, items: {type: string, pattern: "^[a-z][a-z0-9]{0,7}$"}}
                          theme: {type: object, properties: {colour: {type: string}}}
                          ingress: {type: object, required: [host], properties: {host: {type: string}}}
        - {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {word: first-word}}
      controllers: [{kit: dev.kubesim.engine.internal.explore.ShopOperator, args: [HABIT]}]
      steps:
        - apply:
            apiVersion: example.com/v1
            kind: Shop
            metadata: {name: demo}
            spec: {image: "shop:1", replicas: 2, port: 80, loginName: login, shelves: [hats], theme: {colour: red}}
      """;

  private static final ResourceType SHOPS = new ResourceType("example.com", "v1", "Shop", "shops", true);
  private static final ResourceType SECRETS = new ResourceType("", "v1", "Secret", "secrets", true);
  private static final ResourceType MAPS = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
  private static final ResourceType SERVICES = new ResourceType("", "v1", "Service", "services", true);
  private static final ResourceType DEPLOYMENTS = new ResourceType("apps", "v1", "Deployment", "deployments", true);
  private static final ResourceType INGRESSES =
      new ResourceType("networking.k8s.io", "v1", "Ingress", "ingresses", true);
  private static final ResourceType ROLES =
      new ResourceType("rbac.authorization.k8s.io", "v1", "ClusterRole", "clusterroles", false);
  private static final List<ResourceType> CHILDREN = List.of(SECRETS, MAPS, SERVICES, DEPLOYMENTS, INGRESSES, ROLES);
  private static final String FOR = "example.com/for";

  private final Map<ResourceType, Informer> informers = new HashMap<>();
  private final Set<String> served = new HashSet<>();
  private JsonObject labels = JsonObject.EMPTY;
  private Habit habit = Habit.NONE;
  private Choices choices = Choices.of(0);
  private long process;
  private boolean madeIngress;

  @Override
  public void define(Manager manager, List<String> args) {
    habit = Habit.valueOf(args.getFirst());
    choices = manager.choices("shop");
    process = choices.nextLong();
    Informer shops = manager.informer(SHOPS);
    informers.put(SHOPS, shops);
    Controller<ObjectKey> controller = manager.controller(shops, Controller.Options.DEFAULT, this::reconcile);
    for (ResourceType type : CHILDREN) {
      informers.put(type, manager.informer(type));
      store(type).onChange(change -> {
        JsonObject object = Objects.requireNonNullElse(change.after(), change.before());
        boolean isChild = !ownerOf(object).isEmpty();
        if (habit != Habit.POLLS && habit != (isChild ? Habit.BLIND_TO_CHILDREN : Habit.BLIND_TO_LOGIN)) {
          shops.store().list().stream().filter(shop -> !isChild || ownerOf(object).equals(idOf(shop)))
              .forEach(shop -> controller.enqueue(ObjectKey.of(shop)));
        }
      });
    }
    controller.startAfter(List.copyOf(informers.values()));
    sweep(manager);
  }

  /** A cluster role cannot have a Shop as its owner. */
  private void sweep(Manager manager) {
    manager.schedule(Duration.ofSeconds(30), () -> {
      for (JsonObject role : habit == Habit.LEAVES_BINDING ? List.<JsonObject>of() : store(ROLES).list()) {
        if (!ownerOf(role).isEmpty() && store(SHOPS).list().stream().noneMatch(it -> idOf(it).equals(ownerOf(role)))) {
          manager.client().send(ApiRequest.delete(Requests.path(ROLES, role), Requests.onlyThis(role)), _ -> {});
        }
      }
      sweep(manager);
    });
  }

  private Store store(ResourceType type) {
    return Objects.requireNonNull(informers.get(type)).store();
  }

  private static String idOf(JsonObject shop) {
    return ObjectKey.of(shop).toString();
  }

  private static String ownerOf(JsonObject child) {
    return child.object("metadata").object("annotations").text(FOR);
  }

  private String nameOf(JsonObject shop) {
    String name = Metadata.name(shop);
    return habit == Habit.PLAIN_NAMES || name.matches("[a-z][-a-z0-9]{0,30}")
        ? name
        : "shop-" + Integer.toHexString(name.hashCode());
  }

  private @Nullable JsonObject cached(ResourceType type, JsonObject shop, String name) {
    return store(type).get(new ObjectKey(Metadata.namespace(shop), name));
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject shop = reconcile.subject();
    JsonObject spec = shop.object("spec");
    JsonObject login = cached(SECRETS, shop, spec.text("loginName"));
    JsonObject deployment = cached(DEPLOYMENTS, shop, nameOf(shop));
    if (Metadata.isBeingDeleted(shop)
        || (habit == Habit.REMEMBERS_NAMES && !served.add(Metadata.name(shop) + spec.hashCode()))
        || (habit == Habit.WAITS_FOR_PODS && deployment != null
            && deployment.object("status").integer("unavailableReplicas", 0) > 0)) {
      reconcile.finish(Result.DONE);
    } else if (habit == Habit.NEEDS_THEME && !spec.has("theme")) {
      reconcile.finish(Result.FAILED);
    } else if (login == null) {
      report(reconcile, "the login is missing");
    } else if (habit == Habit.REFUSES_TO_SHRINK && deployment != null
        && deployment.object("spec").integer("replicas", 0) > spec.integer("replicas", 0)) {
      report(reconcile, "a Shop cannot shrink");
    } else {
      List<ApiRequest> writes = writes(shop, wanted(shop, login));
      reconcile.client().sendAll(writes, replies -> {
        Optional<Reply> refusal = replies.stream().filter(reply -> !reply.okOrGone()).findFirst();
        if (refusal.isPresent() && (refusal.get().code() != 422 || habit == Habit.PLAIN_NAMES)) {
          reconcile.finish(Result.FAILED);
        } else {
          report(reconcile, refusal.map(Reply::message).orElse(""));
        }
      });
    }
  }

  private void report(Reconcile reconcile, String error) {
    JsonObject shop = reconcile.subject();
    JsonObject status = (habit == Habit.KEEPS_ERROR ? shop.object("status") : JsonObject.EMPTY).with("seen", true);
    reconcile.client().send(Requests.updateStatus(SHOPS, shop, error.isEmpty() ? status : status.with("error", error)),
        reply -> reconcile.finish(!reply.ok()
            ? Result.REQUEUE
            : habit == Habit.POLLS ? new Result.RequeueAfter(Duration.ofMinutes(5)) : Result.DONE));
  }

  private Map<JsonObject, ResourceType> wanted(JsonObject shop, JsonObject login) {
    JsonObject spec = shop.object("spec");
    String name = nameOf(shop);
    labels = MergePatches.apply(habit == Habit.LEAKS_LABELS ? labels : JsonObject.EMPTY, spec.object("labels"));
    JsonObject selector = JsonObject.EMPTY.with("shop", habit == Habit.SHARED_SELECTOR ? "any" : name);
    if (habit == Habit.SELECTS_BY_LABELS) {
      selector = MergePatches.apply(selector, Metadata.labels(shop));
    }
    List<String> env = habit == Habit.SHUFFLES_ENV && process % 2 == 0 ? List.of("B", "A") : List.of("A", "B");
    JsonObject old = cached(SECRETS, shop, name + "-own");
    String password = old == null || habit == Habit.NEW_PASSWORDS
        ? Base64.getEncoder().encodeToString(Long.toString(process).getBytes(StandardCharsets.UTF_8))
        : old.object("data").text("password");
    Map<JsonObject, ResourceType> all = new LinkedHashMap<>();
    BiConsumer<ResourceType, JsonObject> add = (type, body) -> all.put(child(shop, type, body), type);
    add.accept(SECRETS, named(name + "-own").with("data", login.object("data").with("password", password)));
    add.accept(DEPLOYMENTS, named(name).with("spec", Json.parseObject("""
        {"replicas": %s, "selector": {"matchLabels": %s}, "template": {"metadata": {"labels": %s}, "spec":
         {"containers": [{"name": "web", "image": %s, "env": [{"name": "%s"}, {"name": "%s"}]}]}}}"""
        .formatted(spec.get("replicas"), selector, MergePatches.apply(labels, selector), spec.get("image"),
            env.get(0), env.get(1)))));
    add.accept(SERVICES, named(name).with("spec", Json.parseObject("""
        {"selector": %s, "ports": [{"name": "web", "port": %s, "targetPort": 8080}]}"""
        .formatted(selector, spec.get("port")))));
    add.accept(ROLES, named((habit == Habit.SHARED_BINDING ? "" : Metadata.namespace(shop) + ".") + name));
    for (String shelf : spec.array("shelves").texts()) {
      add.accept(MAPS,
          named(name + "." + shelf).withPath(Json.of(spec.object("theme").text("colour")), "data", "colour"));
    }
    if (spec.has("ingress")) {
      add.accept(INGRESSES, named(name).withPath(JsonArray.of(spec.object("ingress")), "spec", "rules"));
    }
    if (habit == Habit.OWNS_LOGIN) {
      add.accept(SECRETS, named(Metadata.name(login)));
    }
    return all;
  }

  private static JsonObject named(String name) {
    return JsonObject.EMPTY.withPath(Json.of(name), "metadata", "name");
  }

  private JsonObject child(JsonObject shop, ResourceType type, JsonObject body) {
    JsonObject notes = JsonObject.EMPTY.with(FOR, idOf(shop)).withOptional("example.com/edits",
        habit == Habit.COUNTS_EDITS ? Json.of(Long.toString(Metadata.generation(shop))) : null);
    JsonObject metadata = body.object("metadata").with("annotations", notes);
    JsonObject owner = JsonObject.EMPTY.with("apiVersion", SHOPS.apiVersion()).with("kind", SHOPS.kind())
        .with("name", Metadata.name(shop)).with("uid", Metadata.uid(shop)).with("controller", true);
    return body.with("apiVersion", type.apiVersion()).with("kind", type.kind()).with("metadata", type.namespaced()
        ? metadata.with("namespace", Metadata.namespace(shop)).with("ownerReferences", JsonArray.of(owner))
        : metadata);
  }

  private List<ApiRequest> writes(JsonObject shop, Map<JsonObject, ResourceType> wanted) {
    List<ApiRequest> writes = new ArrayList<>();
    madeIngress |= wanted.containsValue(INGRESSES) && cached(INGRESSES, shop, nameOf(shop)) == null;
    wanted.forEach((object, type) -> {
      if (habit != Habit.NEVER_UPDATES_SERVICE || !type.equals(SERVICES) || cached(type, shop, nameOf(shop)) == null) {
        writes.add(ApiRequest.patch(Requests.path(type, object) + "?fieldManager=shop&force=true",
            ApiRequest.APPLY_PATCH, object));
      }
    });
    boolean forgot = habit == Habit.FORGETS_INGRESS && !madeIngress;
    for (ResourceType type : forgot ? List.of(MAPS) : List.of(MAPS, INGRESSES)) {
      for (JsonObject child : store(type).list()) {
        boolean isOwn = ownerOf(child).equals(idOf(shop))
            || (habit == Habit.DELETES_BY_NAME && Metadata.name(child).equals(nameOf(shop)));
        if (isOwn && habit != (type.equals(MAPS) ? Habit.KEEPS_SHELVES : Habit.KEEPS_INGRESS)
            && wanted.keySet().stream().noneMatch(it -> type.equals(wanted.get(it))
                && Metadata.name(it).equals(Metadata.name(child)))) {
          writes.add(ApiRequest.delete(Requests.path(type, child), Requests.onlyThis(child)));
        }
      }
    }
    return writes;
  }
}
