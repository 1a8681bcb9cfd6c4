package dev.kubesim.cli;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.reports.ConsoleReport;
import dev.kubesim.reports.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code kubesim init}. */
@Command(name = "init",
    description = "Write a first scenario for the operator in a Maven project. It overwrites nothing.",
    footerHeading = "%nExample:%n", footer = "  cd my-operator && kubesim init")
final class InitCommand implements Callable<Integer> {
  private static final Path SCENARIO = Path.of("src", "test", "scenarios", "first.yaml");

  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project's folder. Default: the working folder.")
  Path folder = Path.of("");

  @Mixin
  ClassPathOption classpath = new ClassPathOption();

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    Origin origin = new Origin(folder.toAbsolutePath().normalize().toString(), 0);
    if (!Files.isRegularFile(folder.resolve("pom.xml"))) {
      throw new BadScenarioException(origin, "there is no pom.xml here; run this in the operator's Maven module");
    }
    Path file = folder.resolve(SCENARIO);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      out.println(Text.printable(file + " exists already, and is left as it is."));
    } else {
      try {
        write(new MavenProject(folder.toAbsolutePath().normalize()), file, origin, out);
      } catch (IOException | UncheckedIOException e) {
        throw new BadScenarioException(origin, "cannot write a scenario: " + e.getMessage());
      }
    }
    out.print(nextSteps(file));
    return ExitStatus.HELD.code();
  }

  private void write(MavenProject project, Path file, Origin origin, PrintWriter out)
      throws IOException, InterruptedException {
    if (classpath.given().isEmpty()) {
      spec.commandLine().getErr().println("Running mvn compile dependency:copy-dependencies");
      project.build();
    }
    Operator operator = Operator.find(classpath.given().isEmpty() ? project.classpath() : classpath.given(), origin);
    FirstScenario first =
        new FirstScenario(operator, ProjectManifests.in(project.folder()), file.toAbsolutePath().normalize());
    String text = first.text();
    Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    out.println(Text.printable("Wrote " + file + ", for " + operator + "."));
    first.notes().forEach(note -> out.println(Text.printable("note: " + note)));
  }

  private String nextSteps(Path file) {
    String given = classpath.given().isEmpty() ? "" : " --classpath " + Text.shellWord(classpath.classpath.strip());
    return """

        Run it:

          %s

        To run it in mvn verify, add this to <dependencies>:

          <dependency>
            <groupId>dev.kubesim</groupId>
            <artifactId>sim-junit</artifactId>
            <version>%s</version>
            <scope>test</scope>
          </dependency>

        Unless Maven runs on a JDK 25, add this to <build><plugins>:

        %s
        And add this method to a JUnit 5 or 6 test class:

          @dev.kubesim.junit.SimScenarios("src/test/scenarios")
          void scenarios() {}
        """.formatted(
        Text.printable(Text.shellWord(Output.command()) + " run " + Text.shellWord(file.toString()) + given),
        Main.version(), ConsoleReport.TOOLCHAIN_PLUGIN.indent(2));
  }
}
