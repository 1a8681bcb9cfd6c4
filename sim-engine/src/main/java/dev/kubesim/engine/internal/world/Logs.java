package dev.kubesim.engine.internal.world;

import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/** The last lines that each process printed, and how main methods failed. None of it is in the digest. */
public final class Logs {
  private static final int LOG_LINES_OF_A_PROCESS = 1000;

  private final LongSupplier clock;
  private final Map<String, Deque<Failure.Line>> logs = new LinkedHashMap<>();
  private final Map<String, String> mainFailures = new HashMap<>();

  Logs(LongSupplier clock) {
    this.clock = clock;
  }

  public void add(String process, String line) {
    Deque<Failure.Line> log = logs.computeIfAbsent(process, _ -> new ArrayDeque<>());
    if (log.size() == LOG_LINES_OF_A_PROCESS) {
      log.remove();
    }
    log.add(new Failure.Line(Duration.ofNanos(clock.getAsLong()), process, line, ""));
  }

  public List<Failure.Line> lines() {
    return logs.values().stream().flatMap(Deque::stream).sorted(Comparator.comparing(Failure.Line::time)).toList();
  }

  public void mainFailed(String controller, Throwable cause) {
    mainFailures.put(controller, Errors.stack(cause));
  }

  /** The stack of the last exception that ended a controller's main method. */
  public Optional<String> mainFailure(String controller) {
    return Optional.ofNullable(mainFailures.get(controller));
  }
}
