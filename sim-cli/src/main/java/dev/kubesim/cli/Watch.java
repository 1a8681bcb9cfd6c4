package dev.kubesim.cli;

import dev.kubesim.cli.WatchedFiles.Stamp;
import dev.kubesim.cli.WatchedFiles.Watched;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.reports.internal.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** {@code kubesim run --watch}: searches again whenever the classes or the scenarios have changed. */
final class Watch {
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);
  /** A build is over when nothing has changed for this long. */
  private static final Duration QUIET = Duration.ofMillis(200);
  /** But a compiler deletes classes well before it writes them: some, or in a full build all of them. */
  private static final Duration QUIET_WITH_SOME_GONE = Duration.ofSeconds(3);
  private static final Duration QUIET_WITH_ALL_GONE = Duration.ofSeconds(30);

  /** The command that is repeated. */
  interface Rounds {
    Search newSearch();

    List<Scenario> readScenarios();

    /** Empty if the scenario's own class paths are used. */
    List<Path> classpathOf(Scenario scenario);

    /** Gives the exit status. It reports nothing more once {@code isOutdated}. */
    int searchOnce(Search search, List<Scenario> scenarios, BooleanSupplier isOutdated);
  }

  private final Rounds rounds;
  private final WatchedFiles files;
  private final Output output;
  private volatile Search search;
  private volatile boolean stopped;
  /** What the workers have loaded. */
  private FileStates loaded = FileStates.NONE;
  private int status = ExitStatus.INCONCLUSIVE.code();

  Watch(Rounds rounds, WatchedFiles files, Output output) {
    this.rounds = rounds;
    this.files = files;
    this.output = output;
    this.search = rounds.newSearch();
  }

  /** Goes on until Ctrl-C, and then gives the status of the last search. */
  int run() {
    return Interruption.during(this::stop, () -> {
      try {
        FileStates now = FileStates.NONE;
        while (!stopped) {
          now = awaitChange(round(now));
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } finally {
        search.close();
      }
      return status;
    });
  }

  private void stop() {
    stopped = true;
    search.stop();
  }

  /** Gives the files as they were searched. They are looked at before they are read, so that no edit is missed. */
  private FileStates round(FileStates known) {
    FileStates now = known.updatedTo(files.stamps());
    try {
      List<Scenario> scenarios = rounds.readScenarios();
      boolean watchesMore = false;
      for (Scenario scenario : scenarios) {
        watchesMore |= files.addInputsOf(scenario, rounds.classpathOf(scenario));
      }
      if (watchesMore) {
        return round(now);
      }
      if (!searchUnlessChanged(scenarios, now)) {
        return now;
      }
    } catch (BadScenarioException e) {
      if (!e.origin().file().isEmpty() && files.addDocument(Path.of(e.origin().file()))) {
        return round(now);
      }
      output.err().println("error: " + Text.printable(String.valueOf(e.getMessage())));
      status = ExitStatus.BAD_INPUT.code();
    }
    say("Watching for changes. Ctrl-C ends it.");
    return now;
  }

  /** Classes load as they are needed, so workers that ran during a change may hold a mix of old and new. */
  private boolean searchUnlessChanged(List<Scenario> scenarios, FileStates now) {
    if (!loaded.equals(FileStates.NONE)) {
      search.refresh(now.changeSince(loaded));
    }
    loaded = now;
    AtomicBoolean outdated = new AtomicBoolean();
    BooleanSupplier isOutdated = () -> {
      if (!outdated.get() && now.updatedTo(files.stamps()).callsForASearchAfter(now)) {
        outdated.set(true);
      }
      return outdated.get();
    };
    Search current = search;
    Timer timer = new Timer("kubesim-watch", true);
    timer.schedule(new TimerTask() {
      @Override
      public void run() {
        if (isOutdated.getAsBoolean()) {
          current.stop();
        }
      }
    }, QUIET.toMillis(), 5 * LOOK_EVERY.toMillis());
    int result;
    try {
      result = rounds.searchOnce(current, scenarios, isOutdated);
    } finally {
      timer.cancel();
    }
    if (!isOutdated.getAsBoolean()) {
      status = result;
      return true;
    }
    say("Files changed during the search, so it begins again.");
    current.close();
    loaded = FileStates.NONE;
    search = rounds.newSearch();
    return false;
  }

  private FileStates awaitChange(FileStates searched) throws InterruptedException {
    Map<Watched, Stamp> last = searched.stamps();
    FileStates now = searched;
    Duration still = Duration.ZERO;
    while (!stopped) {
      Thread.sleep(LOOK_EVERY);
      Map<Watched, Stamp> stamps = files.stamps();
      still = stamps.equals(last) ? still.plus(LOOK_EVERY) : Duration.ZERO;
      last = stamps;
      if (!stamps.equals(searched.stamps()) && still.compareTo(quietNeeded(searched, stamps)) >= 0) {
        now = now.updatedTo(stamps);
        if (now.callsForASearchAfter(searched)) {
          output.text().println();
          return now;
        }
      }
    }
    return now;
  }

  private static Duration quietNeeded(FileStates searched, Map<Watched, Stamp> now) {
    Set<WatchedFiles.Root> withSomeGone = new HashSet<>();
    Set<WatchedFiles.Root> withSomeLeft = new HashSet<>();
    for (Watched watched : searched.stamps().keySet()) {
      if (watched.isClass() || watched.root().role() == WatchedFiles.Role.JAR) {
        (now.containsKey(watched) ? withSomeLeft : withSomeGone).add(watched.root());
      }
    }
    if (withSomeGone.isEmpty()) {
      return QUIET;
    }
    return withSomeLeft.containsAll(withSomeGone) ? QUIET_WITH_SOME_GONE : QUIET_WITH_ALL_GONE;
  }

  private void say(String line) {
    if (!stopped) {
      output.err().println(line);
      output.err().flush();
    }
  }
}
