package dev.kubesim.engine.internal.classpath;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Looks over every class path and jar that a scenario runs. */
public final class ClassPathWarnings {
  private ClassPathWarnings() {}

  /** {@code given}, if it is not empty, takes the place of the scenario's own class paths. */
  public static List<String> of(Scenario scenario, List<Path> given) {
    JsonObject spec = ScenarioFiles.toDocument(scenario).object("spec");
    List<JsonObject> programs = new ArrayList<>(spec.array("controllers").objects());
    programs.addAll(spec.array("services").objects());
    spec.array("steps").objects().forEach(step -> programs.add(step.object("replaceController")));
    Set<List<Path>> classpaths = new LinkedHashSet<>(List.of(given));
    Set<String> warnings = new LinkedHashSet<>();
    try {
      for (JsonObject program : programs) {
        if (given.isEmpty()) {
          classpaths.add(program.array("classpath").texts().stream().map(Path::of).toList());
        }
        if (program.has("jar")) {
          StaleClasses.inProgram(Path.of(program.text("jar"))).ifPresent(warnings::add);
        }
      }
      for (List<Path> classpath : classpaths) {
        List<Path> entries = Wildcards.expand(classpath).stream().filter(Files::exists).toList();
        for (Path entry : entries) {
          StaleClasses.inEntry(entry).ifPresent(warnings::add);
        }
        warnings.addAll(DoubledJars.among(entries));
        warnings.addAll(UntestedReleases.among(entries));
      }
    } catch (IOException | UncheckedIOException e) {
      warnings.add("cannot tell whether the class path is up to date: " + e.getMessage());
    }
    return List.copyOf(warnings);
  }
}
