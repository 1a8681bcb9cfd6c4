package dev.kubesim.engine.internal.story;

import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookOutcome;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;

/** Words the API server's calls to webhooks. */
final class Reviews {
  private Reviews() {}

  static Failure.Line line(Duration time, Event.Reviewed review) {
    WebhookCall call = review.call();
    WebhookOutcome outcome = review.outcome();
    String verb = switch (outcome.sort()) {
      case ALLOWED -> "allows";
      case PATCHED -> "patches";
      case DENIED -> "denies";
      case CONVERTED -> "converts";
      case FAILED -> call.optional() ? "is skipped for" : "fails on";
    };
    return new Failure.Line(time, "webhook", call.name() + " " + verb + " " + call.about(),
        outcome.detail().isEmpty() ? "" : "<- " + outcome.detail());
  }

  /** A story tells of the calls that changed or stopped a request. */
  static boolean matters(Event.Reviewed review) {
    return review.call().purpose() != WebhookCall.Purpose.CACHING
        && review.outcome().sort() != WebhookOutcome.Sort.ALLOWED
        && review.outcome().sort() != WebhookOutcome.Sort.CONVERTED;
  }
}
