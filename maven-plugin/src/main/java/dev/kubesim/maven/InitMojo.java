package dev.kubesim.maven;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.project.MavenProject;

/** Writes a first scenario for the project's operator in {@code src/test/scenarios}. It overwrites nothing. */
@Mojo(name = "init", aggregator = true, threadSafe = true)
public final class InitMojo extends KubesimMojo {
  @Override
  Map<MavenProject, List<Path>> targets(Modules modules) throws MojoExecutionException {
    MavenProject operator = modules.operator();
    return Map.of(operator, List.of(operator.getBasedir().toPath()));
  }

  @Override
  List<String> options(BuiltModule module) {
    return List.of();
  }
}
