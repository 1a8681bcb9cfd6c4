package dev.kubesim.cli;

import dev.kubesim.engine.internal.text.PathText;
import dev.kubesim.reports.internal.BuildTool;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A Maven module as the command finds it without the plugin: by the folders that Maven's own plugins fill. */
final class MavenBuild {
  private static final Pattern JAR_MAKERS =
      Pattern.compile("spring-boot|quarkus|micronaut|maven-(shade|assembly)-plugin|<addClasspath>");

  private MavenBuild() {}

  /** As the last build left it. */
  static Project asItIs(Path folder) {
    Path target = folder.resolve(BuildTool.MAVEN.output());
    return new Project(folder, target,
        List.of(target.resolve("classes"), target.resolve("dependency/" + PathText.STAR)), List.of(), List.of());
  }

  static Project build(Path folder, PrintWriter err) throws IOException {
    boolean makesJar =
        JAR_MAKERS.matcher(Files.readString(folder.resolve("pom.xml"), StandardCharsets.ISO_8859_1)).find();
    // Plugins that generate CRDs run just after the compiler.
    String phase = makesJar ? "package" : "process-classes";
    err.println("Running mvn " + phase + " dependency:copy-dependencies");
    Project project = asItIs(folder);
    removeJars(project.output().resolve("dependency"));
    new BuildCommand(folder, "mvn", "mvnw").run(folder,
        List.of("-B", "-q", phase, "dependency:copy-dependencies", "-DincludeScope=runtime"),
        lines -> "\"mvn " + phase + " dependency:copy-dependencies\" failed: "
            + lines.stream().filter(line -> line.contains("[ERROR]")).limit(2).collect(Collectors.joining(" ")));
    return project;
  }

  /** Maven only ever adds to that folder, so after an upgrade it would hold both versions of a library. */
  private static void removeJars(Path copies) throws IOException {
    if (Files.isDirectory(copies, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> jars = Files.newDirectoryStream(copies, "*.jar")) {
        for (Path jar : jars) {
          Files.delete(jar);
        }
      }
    }
  }
}
