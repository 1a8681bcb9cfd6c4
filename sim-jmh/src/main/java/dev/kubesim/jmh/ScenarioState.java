package dev.kubesim.jmh;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.entry.Simulator;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A scenario file, ready to be run again and again. Unless it gives a class path, the benchmark's own is used. */
@State(Scope.Thread)
public class ScenarioState {
  /** The path of a scenario that holds. */
  @Param("scenario.yaml")
  public String scenario = "";

  @SuppressWarnings("NullAway.Init") // JMH calls load first.
  private Simulator simulator;
  private long runs;

  /** Reads the scenario file. JMH calls this before it measures. */
  @Setup
  public void load() {
    Scenario read = ScenarioFiles.read(Path.of(scenario));
    simulator = new Simulator(read, read.controllers().stream().allMatch(controller -> controller.classpath().isEmpty())
        ? Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)).map(Path::of).toList()
        : List.of());
  }

  /** Makes one whole run, with a new seed. */
  public RunResult run() {
    return PerReconcile.count(simulator.run(Planner.seedOfRun(0, runs++)));
  }
}
