package dev.kubesim.engine.internal.classpath;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Every class path that a scenario runs, and every executable jar. */
public record UsedClassPaths(List<List<Path>> classpaths, List<Path> programs) {
  /** {@code given}, if it is not empty, takes the place of all class paths but those that steps give. */
  public static UsedClassPaths of(Scenario scenario, List<Path> given) {
    JsonObject spec = ScenarioFiles.toDocument(scenario).object("spec");
    List<JsonObject> all = new ArrayList<>(spec.array("controllers").objects());
    all.addAll(spec.array("services").objects());
    Set<List<Path>> classpaths = new LinkedHashSet<>(List.of(given));
    if (given.isEmpty()) {
      all.forEach(program -> classpaths.add(classpathOf(program)));
    }
    for (JsonObject step : spec.array("steps").objects()) {
      all.add(step.object("replaceController"));
      classpaths.add(classpathOf(all.getLast()));
    }
    return new UsedClassPaths(List.copyOf(classpaths),
        all.stream().filter(program -> program.has("jar")).map(program -> Path.of(program.text("jar"))).toList());
  }

  private static List<Path> classpathOf(JsonObject program) {
    return program.array("classpath").texts().stream().map(Path::of).toList();
  }
}
