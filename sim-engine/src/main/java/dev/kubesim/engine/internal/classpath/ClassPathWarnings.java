package dev.kubesim.engine.internal.classpath;

import dev.kubesim.engine.scenario.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Looks over every class path and jar that a scenario runs. */
public final class ClassPathWarnings {
  private ClassPathWarnings() {}

  /** {@code given}, if it is not empty, takes the place of the scenario's own class paths. */
  public static List<String> of(Scenario scenario, List<Path> given) {
    UsedClassPaths used = UsedClassPaths.of(scenario, given);
    Set<String> warnings = new LinkedHashSet<>();
    try {
      for (Path jar : used.programs()) {
        StaleClasses.inProgram(jar).ifPresent(warnings::add);
      }
      for (List<Path> classpath : used.classpaths()) {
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
