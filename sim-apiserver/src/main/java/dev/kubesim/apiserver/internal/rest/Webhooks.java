package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.admission.AdmissionDenied;
import dev.kubesim.apiserver.admission.AdmissionRequest;
import dev.kubesim.apiserver.admission.Hooks;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.store.Store;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Calls the hooks. A stored webhook that no hook stands in for cannot be called, and the write fails by its name. */
public final class Webhooks implements Hooks {
  private static final String GROUP = "admissionregistration.k8s.io";

  private final Store store;
  private final Map<String, Function<AdmissionRequest, JsonObject>> mutating = new LinkedHashMap<>();
  private final Map<String, Function<AdmissionRequest, JsonObject>> validating = new LinkedHashMap<>();
  private final Map<String, BiFunction<JsonObject, String, JsonObject>> conversions = new HashMap<>();

  Webhooks(Store store) {
    this.store = store;
  }

  @Override
  public Cancellable mutating(String name, Function<AdmissionRequest, JsonObject> hook) {
    return add(mutating, name, hook);
  }

  @Override
  public Cancellable validating(String name, Consumer<AdmissionRequest> hook) {
    return add(validating, name, request -> {
      hook.accept(request);
      return request.object();
    });
  }

  @Override
  public Cancellable conversion(String definitionName, BiFunction<JsonObject, String, JsonObject> hook) {
    return add(conversions, definitionName, hook);
  }

  private static <T> Cancellable add(Map<String, T> hooks, String name, T hook) {
    if (hooks.putIfAbsent(name, hook) != null) {
      throw new IllegalArgumentException("there is already a hook named " + name);
    }
    return () -> hooks.remove(name, hook);
  }

  JsonObject mutate(AdmissionRequest request) {
    return run(mutating, "mutatingwebhookconfigurations", request);
  }

  void validate(AdmissionRequest request) {
    run(validating, "validatingwebhookconfigurations", request);
  }

  /** A conversion may change labels and annotations, and no other metadata. */
  Optional<JsonObject> convert(JsonObject object, ResourceType wanted) {
    String name = wanted.plural() + "." + wanted.group();
    JsonObject definition = store.objects(BuiltinResources.DEFINITIONS.type()).get(new ObjectKey("", name));
    if (definition != null && !conversions.containsKey(name)
        && definition.object("spec").object("conversion").text("strategy").equals("Webhook")) {
      throw ApiFailure.notModelled("calls to the conversion webhook of " + name + ": add a conversion hook");
    }
    return Optional.ofNullable(conversions.get(name))
        .map(hook -> call(name, () -> hook.apply(object, wanted.apiVersion())))
        .map(converted -> converted.with("metadata", object.object("metadata")
            .withOptional("labels", converted.at("metadata", "labels"))
            .withOptional("annotations", converted.at("metadata", "annotations"))));
  }

  private JsonObject run(Map<String, Function<AdmissionRequest, JsonObject>> hooks, String configurations,
      AdmissionRequest request) {
    if (request.type().group().equals(GROUP) || (hooks.isEmpty() && store.objects(GROUP, configurations).isEmpty())) {
      return request.object();
    }
    Map<String, Boolean> matched = new HashMap<>();
    for (JsonObject configuration : store.objects(GROUP, configurations).values()) {
      for (JsonObject webhook : configuration.array("webhooks").objects()) {
        String name = webhook.text("name");
        boolean matches = matches(webhook, request);
        if (matches && !hooks.containsKey(name) && !webhook.text("failurePolicy").equals("Ignore")) {
          throw ApiFailure.notModelled("calls to the webhook " + Json.of(name) + ": add a hook of that name");
        }
        matched.merge(name, matches, Boolean::logicalOr);
      }
    }
    JsonObject object = request.object();
    for (Map.Entry<String, Function<AdmissionRequest, JsonObject>> hook : new ArrayList<>(hooks.entrySet())) {
      AdmissionRequest current = request.withObject(object);
      if (matched.getOrDefault(hook.getKey(), true)) {
        object = call(hook.getKey(), () -> hook.getValue().apply(current));
      }
    }
    return object;
  }

  private static JsonObject call(String name, Supplier<JsonObject> hook) {
    try {
      return Objects.requireNonNull(hook.get(), "the hook gave no object");
    } catch (AdmissionDenied denied) {
      throw ApiFailure.of(400, "",
          "admission webhook " + Json.of(name) + " denied the request: " + denied.getMessage());
    } catch (RuntimeException broken) {
      throw ApiFailure.internal("failed calling webhook " + Json.of(name) + ": " + broken);
    }
  }

  private boolean matches(JsonObject webhook, AdmissionRequest request) {
    if (webhook.array("rules").objects().stream().noneMatch(rule -> covers(rule, request))) {
      return false;
    }
    JsonObject object = request.object();
    JsonObject namespace = request.type().plural().equals("namespaces")
        ? object
        : store.objects("", "namespaces").get(new ObjectKey("", Metadata.namespace(object)));
    LabelSelector objects = LabelSelector.of(webhook.object("objectSelector"));
    return (namespace == null
        || LabelSelector.of(webhook.object("namespaceSelector")).matches(Metadata.labels(namespace)))
        && (objects.matches(Metadata.labels(object))
            || (request.oldObject() != null && objects.matches(Metadata.labels(request.oldObject()))));
  }

  private static boolean covers(JsonObject rule, AdmissionRequest request) {
    ResourceType type = request.type();
    String suffix = request.subresource().isEmpty() ? "" : "/" + request.subresource();
    List<String> resources = List.of(type.plural() + suffix, "*" + suffix, type.plural() + "/*", "*/*");
    return lists(rule, "operations", request.operation().name()) && lists(rule, "apiGroups", type.group())
        && rule.array("resources").texts().stream().anyMatch(resources::contains)
        && !rule.text("scope").equals(type.namespaced() ? "Cluster" : "Namespaced");
  }

  private static boolean lists(JsonObject rule, String field, String value) {
    return rule.array(field).texts().stream().anyMatch(entry -> entry.equals("*") || entry.equals(value));
  }
}
