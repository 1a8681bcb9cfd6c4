package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.internal.shared.WebhookOutcome;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.WorldView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a trace and the logs show of why a controller, or a webhook, does not work. */
public final class Symptoms {
  private static final int LOG_LINES = 12;
  private static final int MOST_REFUSALS = 3;
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final Pattern CHATTER = Pattern.compile(" logged: (\\s+at |.*\\b(DEBUG|TRACE)\\b)");
  private static final Pattern ALARM = Pattern.compile("\\b(ERROR|SEVERE|FATAL)\\b|Exception");

  private Symptoms() {}

  /** Why the server could not convert its objects, the last time that it could not; or empty. */
  public static String lastFailedConversion(WorldView world) {
    for (Trace.Entry entry : world.trace().entries().reversed()) {
      if (entry.event() instanceof Event.Reviewed review && review.call().purpose() == WebhookCall.Purpose.CACHING
          && review.outcome().sort() == WebhookOutcome.Sort.FAILED) {
        return Phrases.seconds(entry.nanos()) + "  webhook  " + review.call().name() + " fails on "
            + review.call().about() + "  <- " + review.outcome().detail();
      }
    }
    return "";
  }

  /** Why a run's controllers may have done nothing. */
  public static String idleness(WorldView world) {
    return world.scenario().controllers().stream().map(controller -> troubleOf(world, controller.name()))
        .filter(trouble -> !trouble.isEmpty()).collect(Collectors.joining("\n"));
  }

  /** What may have gone wrong in a controller: how its main method failed; or its refusals, its log and its exit. */
  public static String troubleOf(WorldView world, String controller) {
    Optional<String> thrown = world.logs().mainFailure(controller);
    if (thrown.isPresent()) {
      return thrown.get();
    }
    List<Trace.Entry> own = world.trace().entries().stream()
        .filter(entry -> entry.event().by().filter(actor -> actor.controller().equals(controller)).isPresent())
        .toList();
    Set<String> processes =
        own.stream().map(entry -> entry.event().by().orElseThrow().name()).collect(Collectors.toSet());
    List<String> log = world.logs().lines().stream().filter(line -> processes.contains(line.who()))
        .map(line -> line.who() + " logged: " + line.what()).filter(line -> !CHATTER.matcher(line).find()).distinct()
        .toList();
    int firstAlarm = IntStream.range(0, log.size()).filter(i -> ALARM.matcher(log.get(i)).find()).findFirst().orElse(0);
    Stream<String> exit = firstExit(own).stream();
    return Stream.of(standingRefusals(own), log.stream().skip(firstAlarm).limit(LOG_LINES), exit)
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n"));
  }

  /** The refusals that may be what the controllers under test are stuck on, a line each. */
  public static String refusals(WorldView world) {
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
        .map(EventPhrases::refusal).limit(MOST_REFUSALS);
  }

  private static Optional<String> firstExit(List<Trace.Entry> entries) {
    for (Trace.Entry entry : entries) {
      if (entry.event() instanceof Event.Ended end && end.status().isPresent()) {
        return Optional.of(Phrases.seconds(entry.nanos()) + "  " + end.actor().name() + "  " + end.how());
      }
    }
    return Optional.empty();
  }
}
