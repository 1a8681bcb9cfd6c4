package dev.kubesim.agent;

import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.DataRace;
import dev.kubesim.agent.internal.Disk;
import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.Machine;
import dev.kubesim.agent.internal.ProcessListener;
import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the programs in the {@code guests} package, and keeps everything that their processes report. */
final class Harness implements AutoCloseable {
  static final Application GUESTS = load();

  final List<String> lines = new ArrayList<>();
  final List<DataRace> races = new ArrayList<>();
  final EventLoop loop = new EventLoop();
  final Machine machine;
  private final Application application;

  Harness(long seed) {
    this(seed, GUESTS);
  }

  Harness(long seed, Application application) {
    this(seed, application, Machine.Order.UNIFORM);
  }

  Harness(long seed, Application application, Machine.Order order) {
    this.application = application;
    machine = Machine.start(loop, Choices.of(seed), order);
  }

  static Application load() {
    return Application.load(List.of(Path.of("target/test-classes")), Libraries.NONE);
  }

  /** What a program reports in its first virtual hour. */
  static List<String> run(Class<?> guest, String... args) {
    try (Harness harness = new Harness(1)) {
      harness.launch("one", guest, args);
      return harness.runFor(Duration.ofHours(1));
    }
  }

  SimProcess launch(String name, Class<?> guest, String... args) {
    return launch(name, Disk.PLAIN, guest, args);
  }

  SimProcess launch(String name, Disk disk, Class<?> guest, String... args) {
    return machine.launch(new ProcessSpec(name, application, Map.of(), Map.of(), disk), new ProcessListener() {
      @Override
      public void lackedProgram(String program) {
        lines.add("lacked " + program);
      }

      @Override
      public void raced(DataRace race) {
        races.add(race);
      }

      @Override
      public void logged(String line) {
        lines.add(line);
      }

      @Override
      public void mainFailed(Throwable cause) {
        lines.add("main failed: " + cause);
      }

      @Override
      public void exited(int status) {
        lines.add(name + " exited " + status);
      }

      @Override
      public void unsupported(String what, String stack) {
        lines.add("unsupported: " + what);
      }

      @Override
      public void spinning(String thread, String stack) {
        lines.add("spinning: " + thread + "\n" + stack);
      }
    }, () -> application.runMain(guest.getName(), List.of(args)));
  }

  List<String> runFor(Duration duration) {
    long limit = loop.elapsedNanos() + duration.toNanos();
    boolean more = true;
    while (more) {
      more = machine.step(limit) && (lines.isEmpty() || !lines.getLast().startsWith("spinning"));
    }
    return lines;
  }

  @Override
  public void close() {
    machine.close();
  }
}
