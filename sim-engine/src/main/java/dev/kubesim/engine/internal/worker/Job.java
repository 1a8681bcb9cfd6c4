package dev.kubesim.engine.internal.worker;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A scenario, in a form that can be sent to a worker. */
public record Job(String document, String source, List<String> classpath, Duration watchdog) implements Serializable {
  public static Job of(Scenario scenario, List<Path> classpath, Duration watchdog) {
    return new Job(ScenarioFiles.toDocument(scenario).toString(), scenario.origin().file(),
        classpath.stream().map(Path::toString).toList(), watchdog);
  }

  public Scenario scenario() {
    return ScenarioFiles.fromDocument(Json.parseObject(document), source);
  }
}
