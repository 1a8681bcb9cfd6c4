package dev.kubesim.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The parameters that {@code run} and {@code explore} share. */
abstract class SearchMojo extends KubesimMojo {
  /** A scenario file, or a folder to search for them. By default, each module's {@code src/test/scenarios}. */
  @Parameter(property = "kubesim.scenarios")
  @Nullable
  String scenarios;

  /** How many runs to make of each scenario. */
  @Parameter(property = "kubesim.runs")
  @Nullable
  Integer runs;

  /** The wall time for all scenarios together, such as {@code 60s}. */
  @Parameter(property = "kubesim.budget")
  @Nullable
  String budget;

  /** A whole number, from which the seed of each run is derived. By default, 0. */
  @Parameter(property = "kubesim.seed")
  @Nullable
  Long seed;

  /** How many worker JVMs to use. Results do not depend on it. */
  @Parameter(property = "kubesim.jobs")
  @Nullable
  Integer jobs;

  /** Makes one part of the runs, given as {@code I/N}, and saves a file for {@code kubesim merge}. */
  @Parameter(property = "kubesim.shard")
  @Nullable
  String shard;

  /** Where replay files and reports go. By default, the module's {@code target/kubesim}. */
  @Parameter(property = "kubesim.out")
  @Nullable
  File out;

  /** The modules to work on if no scenario is named and none has the usual folder. */
  abstract Map<MavenProject, List<Path>> withoutScenarios(Modules modules) throws MojoExecutionException;

  @Override
  final Map<MavenProject, List<Path>> targets(Modules modules) throws MojoExecutionException {
    if (scenarios != null) {
      return modules.holding(scenarios,
          isBound() ? session.getCurrentProject().getBasedir().toPath() : workingFolder());
    }
    Map<MavenProject, List<Path>> usual = modules.withScenarios();
    return usual.isEmpty() ? withoutScenarios(modules) : usual;
  }

  @Override
  List<String> options(BuiltModule module) {
    List<String> options = new ArrayList<>();
    add(options, "--runs", runs);
    add(options, "--budget", budget);
    add(options, "--seed", seed);
    add(options, "--jobs", jobs);
    add(options, "--shard", shard);
    add(options, "--out", module.argument(out == null ? module.output() : out.toPath()));
    return options;
  }
}
