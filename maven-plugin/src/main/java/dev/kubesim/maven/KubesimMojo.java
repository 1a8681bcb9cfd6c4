package dev.kubesim.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.Maven;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Component;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** What every goal does: choose the modules, build them, and run one command for each. */
@SuppressWarnings({"NullAway.Init", "deprecation"}) // Maven sets the fields. @Component works without an index.
abstract class KubesimMojo extends AbstractMojo {
  /** Skips the goal. */
  @Parameter(property = "kubesim.skip")
  boolean skip;

  /** Skips the goal where the POM binds it to a phase. */
  @Parameter(property = "skipTests")
  boolean skipTests;

  /** Skips the goal where the POM binds it to a phase. */
  @Parameter(property = "maven.test.skip")
  boolean testSkip;

  /** The home folder of a JDK 25. By default, Maven's own, one of its toolchains, or one in the usual folders. */
  @Parameter(property = "kubesim.jdk")
  @Nullable
  File jdk;

  @Parameter(defaultValue = "${session}", readonly = true)
  MavenSession session;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  MojoExecution execution;

  @Component
  Maven maven;

  @Component
  ToolchainManager toolchains;

  /** For each module to work on, the files and folders that the command is given. */
  abstract Map<MavenProject, List<Path>> targets(Modules modules) throws MojoExecutionException;

  /** The command's options. */
  abstract List<String> options(BuiltModule module);

  /** Whether the POM runs this goal in a phase, and not the command line. */
  final boolean isBound() {
    return execution.getSource() == MojoExecution.Source.LIFECYCLE;
  }

  /** The folder that Maven was started in, from which the user's paths are read and in which ours are pasted. */
  static Path workingFolder() {
    return Path.of(System.getProperty("user.dir"));
  }

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || (isBound() && (skipTests || testSkip))) {
      getLog().info("kubesim is skipped");
      return;
    }
    PluginDescriptor plugin = execution.getMojoDescriptor().getPluginDescriptor();
    Command command = new Command(Jdk.find(jdk, session, toolchains), plugin);
    Map<MavenProject, List<Path>> targets =
        targets(new Modules(isBound() ? List.of(session.getCurrentProject()) : session.getProjects()));
    if (targets.isEmpty()) {
      return;
    }
    Build build = new Build(maven, session, getLog());
    Map<String, MavenProject> built = build.of(targets.keySet(), isBound());
    List<String> violated = new ArrayList<>();
    List<String> unproved = new ArrayList<>();
    for (Map.Entry<MavenProject, List<Path>> target : targets.entrySet()) {
      BuiltModule module = new BuiltModule(target.getKey().getId(), built);
      switch (run(command, module, target.getValue())) {
        case 0 -> {
          // Everything held.
        }
        case 1 -> violated.add("a check was violated in " + module.name());
        case 2 -> unproved.add("kubesim refused its input in " + module.name());
        default -> unproved.add("a scenario of " + module.name() + " was inconclusive");
      }
    }
    violated.addAll(unproved);
    if (!violated.isEmpty()) {
      throw new MojoFailureException(String.join(", and ", violated) + "; kubesim's account is above");
    }
  }

  private int run(Command command, BuiltModule module, List<Path> paths) throws MojoExecutionException {
    List<String> arguments = new ArrayList<>(List.of(execution.getGoal()));
    arguments.addAll(options(module));
    try {
      arguments.addAll(List.of("--project", module.describe().toString(), "--"));
      paths.forEach(path -> arguments.add(module.argument(path)));
      return command.run(module, arguments);
    } catch (IOException e) {
      throw new MojoExecutionException("cannot start kubesim for " + module.name() + ": " + e.getMessage(), e);
    }
  }

  /** Adds an option, if it has a value. */
  static void add(List<String> options, String name, @Nullable Object value) {
    if (value != null) {
      options.add(name + "=" + value);
    }
  }
}
