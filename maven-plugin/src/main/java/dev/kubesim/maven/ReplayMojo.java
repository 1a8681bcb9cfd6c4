package dev.kubesim.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Runs a saved failure again on the project's present code, and fails the build if it is still there. */
@Mojo(name = "replay", aggregator = true, threadSafe = true)
public final class ReplayMojo extends KubesimMojo {
  /** The replay file. */
  @Parameter(property = "kubesim.scenarios")
  @Nullable
  String file;

  /** If the saved plan now holds, tries plans around it, up to this many runs in all. */
  @Parameter(property = "kubesim.runs")
  @Nullable
  Integer runs;

  /** The scenario or the manifests that hold the secret values which the replay file withholds. */
  @Parameter(property = "kubesim.valuesFrom")
  @Nullable
  File valuesFrom;

  /** Waits for a Java debugger, and makes the run once under it. */
  @Parameter(property = "kubesim.debug")
  boolean debug;

  /** The loopback port on which the debugger is awaited. By default, 5005. */
  @Parameter(property = "kubesim.debugPort")
  @Nullable
  Integer debugPort;

  /** Where the replay file of a new failure goes. By default, the module's {@code target/kubesim}. */
  @Parameter(property = "kubesim.out")
  @Nullable
  File out;

  @Override
  Map<MavenProject, List<Path>> targets(Modules modules) throws MojoExecutionException {
    if (file == null) {
      throw new MojoExecutionException("name the replay file with -Dkubesim.scenarios=FILE");
    }
    return modules.holding(file, workingFolder());
  }

  @Override
  List<String> options(BuiltModule module) {
    List<String> options = new ArrayList<>();
    add(options, "--runs", runs);
    add(options, "--values-from", valuesFrom);
    add(options, "--debug-port", debugPort);
    add(options, "--out", module.argument(out == null ? module.output() : out.toPath()));
    if (debug) {
      options.add("--debug");
    }
    return options;
  }
}
