package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.result.Failure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A controller of the official Java client that stopped waiting for its caches, in a process that lives on. */
final class UnsyncedController {
  /** The library tells nobody but its log. */
  private static final Pattern GAVE_UP =
      Pattern.compile("Fail to start controller (.+): Timed out waiting for cache to be synced");

  private UnsyncedController() {}

  static Optional<Failure.Hint> in(List<Failure.Line> log, List<Trace.Entry> entries) {
    for (Failure.Line line : log) {
      Matcher message = GAVE_UP.matcher(line.what());
      if (message.find() && entries.stream().noneMatch(entry -> entry.nanos() >= line.time().toNanos()
          && entry.event() instanceof Event.Ended end && end.actor().name().equals(line.who()))) {
        return Optional.of(new Failure.Hint(
            "at " + Phrases.seconds(line.time()) + " the official Java client gave up on starting the controller "
                + message.group(1) + ", whose caches had not synced, and " + line.who() + " went on without it.",
            "give withReadyTimeout far more than its default of 30 s, or exit when the controller's run() returns."));
      }
    }
    return Optional.empty();
  }
}
