package dev.kubesim.maven;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.Maven;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/**
 * Builds modules and those that they need, so that no verdict is about stale code. A forked lifecycle would not do: its
 * phase is fixed, it runs the tests, and it builds again what the same command has just built.
 */
final class Build {
  private static final Pattern JAR_MAKERS =
      Pattern.compile("(spring-boot|quarkus|micronaut)-maven-plugin|maven-(shade|assembly)-plugin");
  /** Packaging must run no test, make no image and touch no cluster. */
  private static final List<String> TURNED_ON = List.of("kubesim.skip", "skipTests", "maven.javadoc.skip", "jib.skip",
      "docker.skip", "dockerfile.skip", "spring-boot.build-image.skip", "jkube.skip.build", "jkube.skip.push",
      "jkube.skip.apply");
  private static final List<String> TURNED_OFF = List.of("dekorate.build", "dekorate.push", "dekorate.deploy",
      "quarkus.container-image.build", "quarkus.container-image.push", "quarkus.kubernetes.deploy",
      "quarkus.openshift.deploy", "quarkus.native.enabled");

  private final Maven maven;
  private final MavenSession session;
  private final Log log;

  Build(Maven maven, MavenSession session, Log log) {
    this.maven = maven;
    this.session = session;
    this.log = log;
  }

  /** Gives the built modules by their ids. A goal that is bound to a phase takes them as that phase finds them. */
  Map<String, MavenProject> of(Collection<MavenProject> modules, boolean isBound) throws MojoExecutionException {
    boolean makesJar = session.getProjects().stream().anyMatch(Build::makesJar);
    boolean isBuilt = modules.stream().allMatch(
        module -> module.hasLifecyclePhase("test-compile")
            && (!makesJar || isBound || module.hasLifecyclePhase("package")));
    if (isBound && !isBuilt) {
      throw new MojoExecutionException("bind this goal to the phase test, or to a later one");
    }
    Map<String, MavenProject> byId = new LinkedHashMap<>();
    for (MavenProject module : isBuilt ? session.getProjects() : run(modules, makesJar ? "package" : "test-compile")) {
      byId.put(module.getId(), module);
    }
    return byId;
  }

  private static boolean makesJar(MavenProject module) {
    return module.getPackaging().equals("quarkus") || module.getBuildPlugins().stream()
        .anyMatch(plugin -> JAR_MAKERS.matcher(plugin.getArtifactId()).matches()
            || String.valueOf(plugin.getConfiguration()).contains("<manifest"));
  }

  private List<MavenProject> run(Collection<MavenProject> modules, String phase) throws MojoExecutionException {
    log.info("Building as far as " + phase + ", with no tests");
    Properties properties = new Properties();
    properties.putAll(session.getUserProperties());
    TURNED_ON.forEach(name -> properties.setProperty(name, "true"));
    TURNED_OFF.forEach(name -> properties.setProperty(name, "false"));
    MavenProject root = rootOf(session.getTopLevelProject());
    MavenExecutionRequest request = DefaultMavenExecutionRequest.copy(session.getRequest()).setGoals(List.of(phase))
        .setPom(root.getFile()).setBaseDirectory(root.getBasedir()).setRecursive(true)
        .setSelectedProjects(modules.stream().map(it -> it.getGroupId() + ":" + it.getArtifactId()).toList())
        .setMakeBehavior(MavenExecutionRequest.REACTOR_MAKE_UPSTREAM).setUserProperties(properties)
        .setStartTime(session.getStartTime()).setExecutionListener(new AbstractExecutionListener())
        // A parallel build would wait for a lock that this goal holds.
        .setBuilderId("singlethreaded");
    request.setDegreeOfConcurrency(1);
    request.setMultiModuleProjectDirectory(session.getRequest().getMultiModuleProjectDirectory());
    MavenExecutionResult result = execute(request);
    if (result.hasExceptions()) {
      Throwable cause = result.getExceptions().get(0);
      throw new MojoExecutionException("the project does not build: " + cause.getMessage(), cause);
    }
    return result.getTopologicallySortedProjects();
  }

  /** Maven looks its components up through the thread's class loader, which is this plugin's while a goal runs. */
  private MavenExecutionResult execute(MavenExecutionRequest request) {
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(Maven.class.getClassLoader());
    try {
      return maven.execute(request);
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  /** The topmost parent that lists this module, so that a goal run in a module's folder finds its siblings' code. */
  static MavenProject rootOf(MavenProject module) {
    MavenProject root = module;
    for (MavenProject parent = module.getParent(); parent != null && parent.getFile() != null; parent =
        parent.getParent()) {
      if (lists(parent, root)) {
        root = parent;
      }
    }
    return root;
  }

  private static boolean lists(MavenProject parent, MavenProject module) {
    return parent.getModules().stream().map(name -> Modules.folder(parent).resolve(name).normalize())
        .anyMatch(path -> Stream.of(Modules.folder(module), module.getFile().toPath()).anyMatch(path::equals));
  }
}
