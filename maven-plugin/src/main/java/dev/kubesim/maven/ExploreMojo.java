package dev.kubesim.maven;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Looks for whatever can go wrong with the operator, with or without a scenario, and fails the build on a finding. */
@Mojo(name = "explore", aggregator = true, threadSafe = true, defaultPhase = LifecyclePhase.VERIFY)
public final class ExploreMojo extends SearchMojo {
  /** Findings that are meant, separated by commas, each by its name or the first parts of it. */
  @Parameter(property = "kubesim.accept")
  @Nullable
  String accept;

  @Override
  List<String> options(BuiltModule module) {
    List<String> options = super.options(module);
    add(options, "--accept", accept);
    return options;
  }

  @Override
  Map<MavenProject, List<Path>> withoutScenarios(Modules modules) throws MojoExecutionException {
    return Map.of(modules.operator(), List.of());
  }
}
