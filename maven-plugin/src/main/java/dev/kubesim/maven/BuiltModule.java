package dev.kubesim.maven;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.project.MavenProject;

/** A module that has been built, as the command needs to know it. */
final class BuiltModule {
  private final MavenProject project;
  private final Map<String, MavenProject> siblings;

  /** {@code built} has the modules of the build by their ids. */
  BuiltModule(String id, Map<String, MavenProject> built) {
    this.project = Objects.requireNonNull(built.get(id), id);
    this.siblings = built;
  }

  String name() {
    return project.getArtifactId();
  }

  /** The command runs here, as the module's tests do. */
  Path folder() {
    return Modules.folder(project);
  }

  Path output() {
    return Path.of(project.getBuild().getDirectory(), "kubesim");
  }

  /** The command prints paths as it was given them, so one is relative only if it also works where the user is. */
  String argument(Path path) {
    boolean isNear = folder().equals(KubesimMojo.workingFolder()) && path.startsWith(folder());
    return isNear ? folder().relativize(path).toString() : path.toString();
  }

  /** Writes the file that the command's {@code --project} reads. */
  Path describe() throws IOException {
    // The compiler has resolved every scope, and a later plugin may have narrowed the view of them.
    project.setArtifactFilter(artifact -> true);
    Properties description = new Properties();
    description.setProperty("folder", folder().toString());
    description.setProperty("output", project.getBuild().getDirectory());
    description.setProperty("related", String.join(File.pathSeparator, related()));
    try {
      description.setProperty("classpath", String.join(File.pathSeparator, project.getRuntimeClasspathElements()));
      description.setProperty("testClasspath", String.join(File.pathSeparator, project.getTestClasspathElements()));
    } catch (DependencyResolutionRequiredException e) {
      throw new IOException(e.getMessage(), e);
    }
    Path file = Files.createDirectories(output()).resolve("project.properties");
    try (Writer out = Files.newBufferedWriter(file)) {
      description.store(out, null);
    }
    return file;
  }

  /** The folders where its manifests may also be: those of the modules that it uses, and the build's root. */
  private List<String> related() {
    List<String> folders = new ArrayList<>();
    for (Artifact used : project.getArtifacts()) {
      MavenProject sibling =
          siblings.get(used.getGroupId() + ":" + used.getArtifactId() + ":jar:" + used.getBaseVersion());
      if (sibling != null && !Artifact.SCOPE_TEST.equals(used.getScope())) {
        folders.add(Modules.folder(sibling).toString());
      }
    }
    MavenProject root = Build.rootOf(project);
    if (!root.equals(project)) {
      folders.add(Modules.folder(root).toString());
    }
    return folders;
  }
}
