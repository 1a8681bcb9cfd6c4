package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.admission.AdmissionDenied;
import dev.kubesim.apiserver.admission.AdmissionRequest;
import dev.kubesim.apiserver.admission.Hooks;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookClient;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.webhook.AdmissionReviews;
import dev.kubesim.apiserver.internal.webhook.CallFailed;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What answers for the webhooks of one server: Java callbacks, and a client for those that none stands in for. */
public final class Webhooks implements Hooks {
  private final Map<String, Function<AdmissionRequest, JsonObject>> mutating = new LinkedHashMap<>();
  private final Map<String, Function<AdmissionRequest, JsonObject>> validating = new LinkedHashMap<>();
  private final Map<String, BiFunction<JsonObject, String, JsonObject>> conversions = new HashMap<>();
  private @Nullable WebhookClient client;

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

  public void callThrough(WebhookClient given) {
    client = given;
  }

  boolean hasClient() {
    return client != null;
  }

  WebhookClient client() {
    return Objects.requireNonNull(client);
  }

  /** By name, in the order that they were added. */
  Map<String, Function<AdmissionRequest, JsonObject>> admitting(WebhookCall.Purpose purpose) {
    return purpose == WebhookCall.Purpose.MUTATION ? mutating : validating;
  }

  @Nullable
  BiFunction<JsonObject, String, JsonObject> converting(String definitionName) {
    return conversions.get(definitionName);
  }

  /** Runs a hook. One that throws anything but {@link AdmissionDenied} is a call that failed. */
  static JsonObject run(String name, Supplier<JsonObject> hook) {
    try {
      return Objects.requireNonNull(hook.get(), "the hook gave no object");
    } catch (AdmissionDenied denied) {
      throw AdmissionReviews.denial(name, JsonObject.EMPTY.with("message", String.valueOf(denied.getMessage())));
    } catch (RuntimeException broken) {
      throw new CallFailed(broken.toString());
    }
  }

  static ApiFailure failedCalling(String name, CallFailed failed) {
    return ApiFailure.internal("failed calling webhook " + Json.of(name) + ": " + failed.getMessage());
  }
}
