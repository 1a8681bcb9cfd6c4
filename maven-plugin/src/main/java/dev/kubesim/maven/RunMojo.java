package dev.kubesim.maven;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Runs scenarios under the faults that they name, and fails the build unless every one holds. */
@Mojo(name = "run", aggregator = true, threadSafe = true, defaultPhase = LifecyclePhase.VERIFY)
public final class RunMojo extends SearchMojo {
  /** Makes every run even after a failure, to find all that differ. */
  @Parameter(property = "kubesim.keepGoing")
  boolean keepGoing;

  /** Stops at the first failure, and not at the end of its block of 50 runs. */
  @Parameter(property = "kubesim.failFast")
  boolean failFast;

  /** A parent POM may bind the goal for all of its modules, so long as some module of the build has scenarios. */
  @Override
  Map<MavenProject, List<Path>> withoutScenarios(Modules modules) throws MojoExecutionException {
    if (isBound() && !new Modules(session.getAllProjects()).withScenarios().isEmpty()) {
      getLog().info("This module has no " + Modules.SCENARIOS);
      return Map.of();
    }
    throw new MojoExecutionException("there is no " + Modules.SCENARIOS + " folder; write a first scenario with the"
        + " goal \"init\", or name a file or a folder with -Dkubesim.scenarios");
  }

  @Override
  List<String> options(BuiltModule module) {
    List<String> options = super.options(module);
    if (keepGoing) {
      options.add("--keep-going");
    }
    if (failFast) {
      options.add("--fail-fast");
    }
    return options;
  }
}
