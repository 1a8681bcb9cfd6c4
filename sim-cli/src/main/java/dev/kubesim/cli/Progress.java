package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.Shard;
import dev.kubesim.engine.result.Sighting;
import dev.kubesim.reports.internal.Text;
import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Says how a search is going: on one line that is rewritten on a terminal, and now and then in a log. */
final class Progress implements AutoCloseable {
  private static final Duration ON_A_TERMINAL = Duration.ofMillis(500);
  private static final Duration IN_A_LOG = Duration.ofSeconds(30);
  /** Keeps the line within 80 columns, since one that wraps cannot be rewritten. */
  private static final int LONGEST_NAME = 24;

  private final PrintWriter err;
  private final boolean terminal = Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent()
      && !Objects.equals(System.getenv("TERM"), "dumb");
  private final Timer timer = new Timer("kubesim-progress", true);
  private int shown;
  private boolean closed;

  private Progress(PrintWriter err) {
    this.err = err;
  }

  static Progress start(PrintWriter err, String name, Search.Options options, Shard shard, LongSupplier runsMade) {
    Progress progress = new Progress(err);
    long before = runsMade.getAsLong();
    long startNanos = System.nanoTime();
    OptionalInt total = options.runs() == Integer.MAX_VALUE
        ? OptionalInt.empty()
        : OptionalInt.of(Math.ceilDiv(options.runs(), shard.count()));
    long period = (progress.terminal ? ON_A_TERMINAL : IN_A_LOG).toMillis();
    progress.timer.schedule(new TimerTask() {
      @Override
      public void run() {
        progress.show(line(name, runsMade.getAsLong() - before, total, options.budget(),
            Duration.ofNanos(System.nanoTime() - startNanos)));
      }
    }, period, period);
    return progress;
  }

  static String line(String name, long made, OptionalInt total, Optional<Duration> budget, Duration spent) {
    Stream<Duration> byRuns =
        total.stream().filter(_ -> made > 0).mapToObj(all -> spent.dividedBy(made).multipliedBy(all - made));
    String left = Stream.concat(byRuns, budget.stream().map(time -> time.minus(spent))).min(Comparator.naturalOrder())
        .map(time -> ", " + roughly(time) + " left").orElse("");
    String safe = Text.printable(name);
    return String.format(Locale.ROOT, "%s: %d%s runs, %.1f a second%s",
        safe.substring(0, Math.min(safe.length(), LONGEST_NAME)), made,
        total.isPresent() ? " of " + total.getAsInt() : "",
        (double) made * 1000 / (double) Math.max(1, spent.toMillis()), left);
  }

  private static String roughly(Duration time) {
    return time.toMinutes() < 2 ? Math.max(0, time.toSeconds()) + " s" : time.toMinutes() + " min";
  }

  private synchronized void show(String line) {
    if (closed) {
      return;
    }
    if (terminal) {
      err.print("\r" + line + " ".repeat(Math.max(0, shown - line.length())));
      shown = line.length();
    } else {
      err.println(line);
    }
    err.flush();
  }

  /** Shrinking may take longer than the search did, so what broke is said at once. */
  synchronized void sighted(String name, Sighting failure) {
    clear();
    err.println(Text.printable(name + ": found a run that breaks \"" + failure.check() + "\"; shrinking it"));
    err.println(Text.printable("  expected  " + firstLine(failure.expected())));
    err.println(Text.printable("  found     " + firstLine(failure.found())));
    err.flush();
  }

  private static String firstLine(String text) {
    return text.lines().findFirst().orElse("");
  }

  private void clear() {
    if (shown > 0) {
      err.print("\r" + " ".repeat(shown + "^C".length()) + "\r");
      err.flush();
      shown = 0;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    clear();
  }
}
