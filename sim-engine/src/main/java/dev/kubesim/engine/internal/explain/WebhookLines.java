package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.internal.shared.WebhookOutcome;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Words the API server's calls to webhooks. */
final class WebhookLines {
  private WebhookLines() {}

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

  /** A webhook that made a change, of a write that had none, to an object that it had already patched. */
  static Optional<Failure.Hint> notIdempotent(RunIndex run, List<Trace.Entry> reviews) {
    Set<List<String>> patched = new HashSet<>();
    for (Trace.Entry entry : reviews) {
      if (entry.event() instanceof Event.Reviewed review && review.outcome().sort() == WebhookOutcome.Sort.PATCHED) {
        JsonObject request = review.call().review().object("request");
        JsonObject old = request.object("oldObject");
        String object = request.object("kind").text("kind") + " " + ObjectKey.of(request.object("object"));
        if (!patched.add(List.of(review.call().name(), object))
            && content(old).equals(content(request.object("object")))
            && wasChanged(run, old)) {
          return Optional.of(new Failure.Hint("the webhook " + review.call().name() + " patched "
              + review.outcome().detail() + " of " + object + " again, in a write that had changed nothing there.",
              "make the webhook idempotent: it must leave alone an object that already has what it adds."));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean wasChanged(RunIndex run, JsonObject old) {
    return run.writes().stream().map(Write::revision).anyMatch(revision -> revision.before() != null
        && Metadata.resourceVersion(revision.before()) == Metadata.resourceVersion(old)
        && !content(revision.object()).equals(content(revision.before())));
  }

  private static JsonObject content(JsonObject object) {
    return object.without("metadata").without("status");
  }

  /** A story tells of the calls that changed or stopped a request. */
  static boolean matters(Event.Reviewed review) {
    return review.call().purpose() != WebhookCall.Purpose.CACHING
        && review.outcome().sort() != WebhookOutcome.Sort.ALLOWED
        && review.outcome().sort() != WebhookOutcome.Sort.CONVERTED;
  }
}
