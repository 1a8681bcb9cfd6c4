package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookOutcome;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trace in full, a line for each event. */
public final class Transcript {
  /** How many characters to show on each side of where two values part. */
  private static final int CONTEXT = 50;
  private static final int LOG_LINES = 12;
  private static final int MOST_REFUSALS = 3;
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final Pattern CHATTER = Pattern.compile(" logged: (\\s+at |.*\\b(DEBUG|TRACE)\\b)");
  private static final Pattern ALARM = Pattern.compile("\\b(ERROR|SEVERE|FATAL)\\b|Exception");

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
      case Event.Served served -> new Failure.Line(time, served.work().actor().name(),
          (served.method() + " " + served.uri() + " -> " + served.code() + " " + served.refusal()).strip()
              + (served.callSite().isEmpty() ? "" : " (" + served.callSite() + ")"),
          versions);
      case Event.Called call -> new Failure.Line(time, call.work().actor().name(), "calls " + Phrases.call(call),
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
  public static String faults(World world) {
    return world.trace().entries().stream().filter(entry -> entry.event() instanceof Event.Faulted)
        .map(Transcript::text).collect(Collectors.joining("\n"));
  }

  /** Why the server could not convert its objects, the last time that it could not; or empty. */
  public static String lastFailedConversion(World world) {
    return world.trace().entries().reversed().stream()
        .filter(entry -> entry.event() instanceof Event.Reviewed review
            && review.call().purpose() == WebhookCall.Purpose.CACHING
            && review.outcome().sort() == WebhookOutcome.Sort.FAILED)
        .findFirst().map(entry -> text(entry) + "  " + line(entry).note()).orElse("");
  }

  /** Where two runs of one plan parted. */
  public static String firstDifference(World one, World other) {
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

  /** Why a run's controllers may have done nothing. */
  public static String idleness(World world) {
    return world.scenario().controllers().stream().map(controller -> troubleOf(world, controller.name()))
        .filter(trouble -> !trouble.isEmpty()).collect(Collectors.joining("\n"));
  }

  /** What may have gone wrong in a controller: how its main method failed; or its refusals, its log and its exit. */
  public static String troubleOf(World world, String controller) {
    Optional<String> thrown = world.mainFailure(controller);
    if (thrown.isPresent()) {
      return thrown.get();
    }
    List<Trace.Entry> own = world.trace().entries().stream()
        .filter(entry -> entry.event().by().filter(actor -> actor.controller().equals(controller)).isPresent())
        .toList();
    Set<String> processes =
        own.stream().map(entry -> entry.event().by().orElseThrow().name()).collect(Collectors.toSet());
    List<String> log = world.log().stream().filter(line -> processes.contains(line.who()))
        .map(line -> line.who() + " logged: " + line.what()).filter(line -> !CHATTER.matcher(line).find()).distinct()
        .toList();
    int firstAlarm = IntStream.range(0, log.size()).filter(i -> ALARM.matcher(log.get(i)).find()).findFirst().orElse(0);
    Stream<String> exit =
        own.stream().filter(entry -> entry.event() instanceof Event.Ended end && end.status().isPresent())
            .limit(1).map(Transcript::text);
    return Stream.of(standingRefusals(own), log.stream().skip(firstAlarm).limit(LOG_LINES), exit)
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n"));
  }

  /** The refusals that may be what the controllers under test are stuck on, a line each. */
  public static String refusals(World world) {
    return standingRefusals(world.trace().entries()).collect(Collectors.joining("\n"));
  }

  /** Those that no later answer to the same request overtook. That one object is not there is an answer like any. */
  private static Stream<String> standingRefusals(List<Trace.Entry> entries) {
    Map<String, Event.Served> last = new LinkedHashMap<>();
    for (Trace.Entry entry : entries) {
      if (entry.event() instanceof Event.Served served && served.work().actor().underTest()) {
        served.target().filter(target -> served.code() != NOT_FOUND || target.name().isEmpty())
            .ifPresent(target -> last.put(served.work().actor().controller() + Phrases.request(target), served));
      }
    }
    return last.values().stream().filter(served -> !served.refusal().isEmpty() && served.code() != CONFLICT)
        .map(Phrases::refusal).limit(MOST_REFUSALS);
  }

  private static String text(Trace.Entry entry) {
    Failure.Line line = line(entry);
    return Phrases.seconds(line.time()) + "  " + line.who() + "  " + line.what();
  }
}
