package dev.kubesim.apiserver.internal.webhook;

import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.internal.patch.JsonPatch;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an {@code AdmissionReview}, and reads the reply to it. */
public final class AdmissionReviews {
  /** The versions of a review that the server can send. */
  public static final List<String> VERSIONS = List.of("v1", "v1beta1");
  private static final String CURRENT = "admission.k8s.io/v1";

  private AdmissionReviews() {}

  /** The first that the webhook names and the server knows. */
  static String version(JsonArray offered) {
    return offered.texts().stream().filter(VERSIONS::contains).findFirst().orElse("v1");
  }

  public static JsonObject review(JsonObject webhook, String uid, JsonObject request) {
    return JsonObject.EMPTY.with("kind", "AdmissionReview")
        .with("apiVersion", "admission.k8s.io/" + version(webhook.array("admissionReviewVersions")))
        .with("request", JsonObject.builder().put("uid", uid).putAll(request).build());
  }

  /** The {@code response} in a reply, or {@link CallFailed}. */
  public static JsonObject response(WebhookCall call, WebhookReply reply) {
    JsonObject review = CallFailed.unlessAnswered(call, reply, "failed to call webhook: ");
    JsonObject response = review.object("response");
    String problem = review.get("response") instanceof JsonObject ? "" : "webhook response was absent";
    if (problem.isEmpty() && call.review().text("apiVersion").equals(CURRENT)) {
      problem = problem(call, review, response);
    }
    if (!problem.isEmpty()) {
      throw new CallFailed("received invalid webhook response: " + problem);
    }
    return response;
  }

  private static String problem(WebhookCall call, JsonObject review, JsonObject response) {
    String uid = call.review().object("request").text("uid");
    if (!response.text("uid").equals(uid)) {
      return "expected response.uid=" + Json.of(uid) + ", got " + Json.of(response.text("uid"));
    }
    if (!review.text("apiVersion").equals(CURRENT) || !review.text("kind").equals("AdmissionReview")) {
      return "expected webhook response of " + CURRENT + ", Kind=AdmissionReview, got " + typeOf(review);
    }
    boolean patches = !response.text("patch").isEmpty();
    boolean typed = response.get("patchType") instanceof Json.Text;
    if (call.purpose() == WebhookCall.Purpose.VALIDATION) {
      return patches || typed ? "validating webhook may not return response." + (patches ? "patch" : "patchType") : "";
    }
    if (patches == typed) {
      return "";
    }
    return patches
        ? "webhook returned response.patch but not response.patchType"
        : "webhook returned response.patchType but not response.patch";
  }

  static String typeOf(JsonObject object) {
    return (object.text("apiVersion").isEmpty() ? "/" : object.text("apiVersion")) + ", Kind=" + object.text("kind");
  }

  /** The refusal that a client gets for a {@code Status} that a webhook gave. */
  public static ApiFailure denial(String webhook, JsonObject status) {
    String why = status.text("message").isEmpty() ? status.text("reason") : status.text("message");
    long code = status.integer("code", 0);
    return ApiFailure.of(code < 400 || code > 599 ? 400 : (int) code, status.text("reason"), "admission webhook "
        + Json.of(webhook) + " denied the request" + (why.isEmpty() ? " without explanation" : ": " + why))
        .withDetails(status.object("details"));
  }

  /** The object as the response's patch leaves it. A patch that can be read and not applied is never ignored. */
  public static @Nullable JsonObject patched(String webhook, JsonObject response, @Nullable JsonObject object) {
    JsonArray patch = patch(response);
    if (patch.isEmpty()) {
      return object;
    }
    if (object == null) {
      throw ApiFailure.internal("admission webhook " + Json.of(webhook)
          + " attempted to modify the object, which is not supported for this operation");
    }
    Json patched;
    try {
      patched = JsonPatch.apply(object, patch);
    } catch (ApiFailure failure) {
      throw ApiFailure
          .internal("the patch of webhook " + Json.of(webhook) + " does not apply: " + failure.getMessage());
    }
    if (patched instanceof JsonObject result) {
      return result;
    }
    throw ApiFailure.internal("the patch of webhook " + Json.of(webhook) + " leaves no object");
  }

  public static JsonArray patch(JsonObject response) {
    if (response.text("patch").isEmpty()) {
      return JsonArray.EMPTY;
    }
    if (!List.of("JSONPatch", "").contains(response.text("patchType"))) {
      throw new CallFailed("unsupported patch type " + response.get("patchType"));
    }
    try {
      Json patch = Json.parse(Base64.getDecoder().decode(response.text("patch")));
      if (patch instanceof JsonArray operations) {
        return operations;
      }
      if (patch instanceof Json.Null) {
        return JsonArray.EMPTY;
      }
      throw new CallFailed("received undecodable patch in webhook response: it is not a list");
    } catch (IllegalArgumentException | MalformedJsonException e) {
      throw new CallFailed("received undecodable patch in webhook response: " + e.getMessage());
    }
  }
}
