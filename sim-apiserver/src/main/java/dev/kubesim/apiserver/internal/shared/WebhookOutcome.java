package dev.kubesim.apiserver.internal.shared;

import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.webhook.AdmissionReviews;
import dev.kubesim.apiserver.internal.webhook.CallFailed;
import dev.kubesim.apiserver.internal.webhook.ConversionReviews;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/**
 * What a reply comes to, for whoever reports the call.
 *
 * @param detail the paths that a patch touches, the reason for a denial, or why the call failed
 */
public record WebhookOutcome(Sort sort, String detail) {
  /** What the webhook did. */
  public enum Sort {
    ALLOWED, PATCHED, DENIED, CONVERTED, FAILED
  }

  public static WebhookOutcome of(WebhookCall call, WebhookReply reply) {
    if (reply instanceof WebhookReply.Unserved unserved) {
      return new WebhookOutcome(Sort.FAILED, unserved.reason());
    }
    if (reply instanceof WebhookReply.Unreachable unreachable) {
      return new WebhookOutcome(Sort.FAILED, unreachable.cause());
    }
    try {
      if (call.purpose() == WebhookCall.Purpose.CONVERSION || call.purpose() == WebhookCall.Purpose.CACHING) {
        ConversionReviews.converted(call, reply);
        return new WebhookOutcome(Sort.CONVERTED, "");
      }
      JsonObject response = AdmissionReviews.response(call, reply);
      if (!response.flag("allowed")) {
        return new WebhookOutcome(Sort.DENIED, response.object("status").text("message"));
      }
      List<String> paths = AdmissionReviews.patch(response).objects().stream().map(it -> it.text("path")).toList();
      return new WebhookOutcome(paths.isEmpty() ? Sort.ALLOWED : Sort.PATCHED, String.join(", ", paths));
    } catch (CallFailed | ApiFailure failed) {
      return new WebhookOutcome(Sort.FAILED, String.valueOf(failed.getMessage()));
    }
  }
}
