package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trace in full, a line for each event. */
public final class Transcript {
  /** How many characters to show on each side of where two values part. */
  private static final int CONTEXT = 50;

  private Transcript() {}

  static Failure.Line line(Trace.Entry entry) {
    Duration time = Duration.ofNanos(entry.nanos());
    List<Revision> revisions = entry.event().revisions();
    String versions =
        revisions.isEmpty() ? "" : Phrases.versions(revisions.getFirst().number(), revisions.getLast().number());
    return switch (entry.event()) {
      case Event.Stepped step -> new Failure.Line(time, "scenario", step.what(), versions);
      case Event.Faulted fault -> new Failure.Line(time, "FAULT", fault.what(), versions);
      case Event.Started start -> new Failure.Line(time, start.actor().name(), "starts", "");
      case Event.Ended end -> new Failure.Line(time, end.actor().name(), end.how(), "");
      case Event.Deadlocked deadlock -> new Failure.Line(time, deadlock.actor().name(), "is deadlocked", "");
      case Event.Raced race -> new Failure.Line(time, race.actor().name(),
          "has two threads inside one " + race.collection(), "<- " + race.site());
      case Event.ThreadDied death -> new Failure.Line(time, death.actor().name(),
          "loses the thread \"" + death.thread() + "\"", "<- " + Phrases.shortened(death.error()));
      case Event.Served served -> new Failure.Line(time, served.work().actor().name(),
          (served.method() + " " + served.uri() + " -> " + served.code() + " " + served.refusal()).strip()
              + (served.callSite().isEmpty() ? "" : " (" + served.callSite() + ")"),
          versions);
      case Event.Called call -> new Failure.Line(time, call.work().actor().name(), "calls " + EventPhrases.call(call),
          call.error().isEmpty() ? call.http().map(http -> "<- " + http.status()).orElse("") : "<- " + call.error());
      case Event.Reviewed review -> WebhookLines.line(time, review);
      case Event.Replied reply -> new Failure.Line(time, reply.work().actor().name(), "hears from " + reply.uri(), "");
      case Event.Delivered delivery -> {
        JsonObject object = delivery.event().object();
        yield new Failure.Line(time, delivery.actor().name(),
            "receives " + delivery.event().type() + " " + object.text("kind") + " " + Metadata.name(object),
            "rv " + Metadata.resourceVersion(object));
      }
      case Event.ReconcileStarted(Work work) -> new Failure.Line(time, work.actor().name(),
          "begins reconcile #" + work.number() + work.subject().map(s -> " of " + s.kind() + " " + s.key()).orElse(""),
          work.subject().map(subject -> "rv " + subject.resourceVersion()).orElse(""));
      case Event.ReconcileEnded(Work work, String error) -> new Failure.Line(time, work.actor().name(),
          "ends reconcile #" + work.number() + (error.isEmpty() ? "" : " with " + error), "");
      case Event.CacheRead(Work work, Work.Read read) -> new Failure.Line(time, work.actor().name(),
          "reads its " + read.type().kind() + " cache", "rv " + read.resourceVersion());
    };
  }

  /** The faults that fired, a line each. */
  public static String faults(WorldView world) {
    return world.trace().entries().stream().filter(entry -> entry.event() instanceof Event.Faulted)
        .map(Transcript::text).collect(Collectors.joining("\n"));
  }

  /** Where two runs of one plan parted. */
  public static String firstDifference(WorldView one, WorldView other) {
    List<Trace.Entry> first = one.trace().entries();
    List<Trace.Entry> second = other.trace().entries();
    int step = 0;
    while (step < first.size() && step < second.size()
        && first.get(step).fingerprint() == second.get(step).fingerprint()) {
      step++;
    }
    String before = step < first.size() ? text(first.get(step)) : "the run ends";
    String after = step < second.size() ? text(second.get(step)) : "the run ends";
    String explanation = "";
    if (step < first.size() && step < second.size()) {
      List<Revision> written = first.get(step).event().revisions();
      List<Revision> rewritten = second.get(step).event().revisions();
      if (!written.isEmpty() && !rewritten.isEmpty()
          && !written.getLast().object().equals(rewritten.getLast().object())) {
        explanation = Secrets.isSecret(written.getLast().object())
            ? "\nThey wrote different values into a Secret."
            : difference("", written.getLast().object(), rewritten.getLast().object());
      } else if (after.startsWith(before)) {
        explanation = "\nThey differ in their content, or in the threads that ran before.";
      }
    }
    return "The first step that differed is step " + (step + 1) + ":\n  first run   " + before + "\n  second run  "
        + after + explanation;
  }

  private static String difference(String path, @Nullable Json one, @Nullable Json other) {
    if (one instanceof JsonObject first && other instanceof JsonObject second) {
      // Metadata last, as it differs whenever anything else does.
      for (String key : Stream.concat(first.fields().keySet().stream(), second.fields().keySet().stream())
          .sorted(Comparator.comparing(key -> key.equals("metadata") || key.equals("managedFields"))).toList()) {
        if (!Objects.equals(first.get(key), second.get(key))) {
          return difference(path + "." + key, first.get(key), second.get(key));
        }
      }
    }
    String before = String.valueOf(one);
    String after = String.valueOf(other);
    int from = Math.max(0, Arrays.mismatch(before.toCharArray(), after.toCharArray()) - CONTEXT);
    return "\nThey wrote different values of " + path + ":\n  first run   " + excerpt(before, from) + "\n  second run  "
        + excerpt(after, from);
  }

  private static String excerpt(String text, int from) {
    int to = Math.min(text.length(), from + 2 * CONTEXT);
    return (from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : "");
  }

  private static String text(Trace.Entry entry) {
    Failure.Line line = line(entry);
    return Phrases.seconds(line.time()) + "  " + line.who() + "  " + line.what();
  }
}
