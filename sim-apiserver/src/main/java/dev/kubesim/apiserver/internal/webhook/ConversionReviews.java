package dev.kubesim.apiserver.internal.webhook;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.internal.rules.MetadataRules;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.Cause;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Writes a {@code ConversionReview}, and reads the reply to it. */
public final class ConversionReviews {
  private static final String CURRENT = "apiextensions.k8s.io/v1";
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private ConversionReviews() {}

  public static WebhookCall call(WebhookCall.Purpose purpose, JsonObject definition, String uid,
      List<JsonObject> objects, ResourceType wanted) {
    JsonObject webhook = definition.object("spec").object("conversion").object("webhook");
    JsonObject review = JsonObject.EMPTY.with("kind", "ConversionReview")
        .with("apiVersion",
            "apiextensions.k8s.io/" + AdmissionReviews.version(webhook.array("conversionReviewVersions")))
        .with("request", JsonObject.EMPTY.with("uid", uid).with("desiredAPIVersion", wanted.apiVersion())
            .with("objects", JsonArray.copyOf(objects)));
    String what = objects.size() == 1
        ? wanted.kind() + " " + ObjectKey.of(objects.get(0))
        : objects.size() + " " + wanted.plural();
    return new WebhookCall(purpose, Metadata.name(definition), definition, webhook.object("clientConfig"), TIMEOUT,
        review, what + " to " + wanted.version(), false);
  }

  /** The converted objects, in the order that they were sent, or the failure that a client gets. */
  public static List<JsonObject> converted(WebhookCall call, WebhookReply reply) {
    if (reply instanceof WebhookReply.Unserved unserved) {
      throw ApiFailure.notModelled("calls to the conversion webhook of " + call.name() + ": " + unserved.reason());
    }
    JsonObject request = call.review().object("request");
    List<JsonObject> sent = request.array("objects").objects();
    try {
      List<JsonObject> given = response(call, reply).array("convertedObjects").objects();
      if (given.size() != sent.size()) {
        throw new CallFailed("returned " + given.size() + " objects, expected " + sent.size());
      }
      List<JsonObject> converted = new ArrayList<>();
      for (int i = 0; i < sent.size(); i++) {
        check(sent.get(i), given.get(i), request.text("desiredAPIVersion"));
        converted.add(withMetadataOf(sent.get(i), given.get(i)));
      }
      return converted;
    } catch (CallFailed failed) {
      throw ApiFailure.unclassified(
          "conversion webhook for " + AdmissionReviews.typeOf(sent.get(0)) + " " + failed.getMessage());
    }
  }

  private static JsonObject response(WebhookCall call, WebhookReply reply) {
    JsonObject review = CallFailed.unlessAnswered(call, reply, "failed: ");
    JsonObject response = review.object("response");
    String uid = call.review().object("request").text("uid");
    boolean strict = call.review().text("apiVersion").equals(CURRENT);
    if (strict && !(review.text("apiVersion").equals(CURRENT) && review.text("kind").equals("ConversionReview"))) {
      throw new CallFailed("failed: expected webhook response of " + CURRENT + ", Kind=ConversionReview, got "
          + AdmissionReviews.typeOf(review));
    }
    if (!(review.get("response") instanceof JsonObject)) {
      throw new CallFailed("failed: no response provided");
    }
    if (strict && !response.text("uid").equals(uid)) {
      throw new CallFailed("failed: expected response.uid=" + Json.of(uid) + ", got " + Json.of(response.text("uid")));
    }
    JsonObject result = response.object("result");
    if (!result.text("status").equals("Success")) {
      throw new CallFailed("failed: " + (result.text("message").isEmpty()
          ? "response.result.status was '" + result.text("status") + "', not 'Success'"
          : result.text("message")));
    }
    return response;
  }

  private static void check(JsonObject sent, JsonObject given, String apiVersion) {
    expect("groupVersion", apiVersion, given.text("apiVersion"));
    expect("kind", sent.text("kind"), given.text("kind"));
    for (String field : List.of("name", "namespace", "uid")) {
      String was = sent.object("metadata").text(field);
      String is = given.object("metadata").text(field);
      if (!was.equals(is)) {
        throw new CallFailed("returned invalid object: must have the same " + field + ": " + was + " != " + is);
      }
    }
    ValidatedField metadata = ValidatedField.root(given, null).at("metadata");
    MetadataRules.labelsAndAnnotations(metadata);
    if (!metadata.causes().isEmpty()) {
      Cause first = metadata.causes().get(0);
      throw new CallFailed("returned invalid metadata: " + first.field() + ": " + first.message());
    }
  }

  private static void expect(String what, String wanted, String given) {
    if (!wanted.equals(given)) {
      throw new CallFailed(
          "returned invalid object: invalid " + what + " (expected " + wanted + ", received " + given + ")");
    }
  }

  /** A conversion may change labels and annotations, and no other metadata. */
  public static JsonObject withMetadataOf(JsonObject original, JsonObject converted) {
    return converted.with("metadata", original.object("metadata")
        .withOptional("labels", converted.at("metadata", "labels"))
        .withOptional("annotations", converted.at("metadata", "annotations")));
  }
}
