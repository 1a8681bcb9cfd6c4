package dev.kubesim.cli;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.reports.internal.BuildTool;
import dev.kubesim.reports.internal.Text;
import dev.kubesim.reports.internal.Toolchain;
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
    description = "Write a first scenario for the operator in a Maven or Gradle project. It overwrites nothing.",
    footerHeading = "%nExample:%n", footer = "  cd my-operator && kubesim init")
final class InitCommand implements Callable<Integer> {
  private static final Path SCENARIO = Path.of("src", "test", "scenarios", "first.yaml");
  private static final String IN_MAVEN = """
      To run it in mvn verify, add this to <build><plugins>. The commands are then as short as "mvn kubesim:run".

        <plugin>
          <groupId>dev.kubesim</groupId>
          <artifactId>kubesim-maven-plugin</artifactId>
          <version>%s</version>
          <executions><execution><goals><goal>run</goal></goals></execution></executions>
        </plugin>
      """;
  private static final String IN_GRADLE = """
      To run it in gradle test, add this to the build script:

        repositories { mavenLocal() }
        dependencies { testImplementation("dev.kubesim:sim-junit:%s") }
      %s
      And add this method to a JUnit 5 or 6 test class:

        @dev.kubesim.junit.SimScenarios("src/test/scenarios")
        void scenarios() {}
      """;

  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project's folder. Default: the working folder.")
  Path folder = Path.of("");

  @Mixin
  ClassPathOption classpath = new ClassPathOption();

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    Path project = folder.toAbsolutePath().normalize();
    Path file = folder.resolve(SCENARIO);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      out.println(Text.printable(file + " exists already, and is left as it is."));
    } else {
      try {
        write(FirstDraft.of(classpath.built(project), project.resolve(SCENARIO)), file, out);
      } catch (IOException | UncheckedIOException e) {
        throw new BadScenarioException(new Origin(project.toString(), 0), "cannot write a scenario: " + e.getMessage());
      }
    }
    String given = classpath.given().isEmpty() ? "" : " --classpath " + Text.shellWord(classpath.classpath.strip());
    out.print("\nRun it:\n\n  " + Text.printable(Text.command(Output.command(), "run", file) + given) + "\n");
    BuildTool.of(project).ifPresent(tool -> out.print("\n" + switch (tool) {
      case MAVEN -> IN_MAVEN.formatted(Main.version());
      case GRADLE -> IN_GRADLE.formatted(Main.version(), Toolchain.GRADLE.indent(2));
    }));
    return ExitStatus.HELD.code();
  }

  private void write(FirstDraft draft, Path file, PrintWriter out) throws IOException {
    Files.writeString(file, draft.text(), StandardOpenOption.CREATE_NEW);
    out.println(Text.printable("Wrote " + file + ", for " + draft.operator() + "."));
    draft.notes().forEach(note -> out.println(Text.printable("note: " + note)));
    if (draft.operator().jar().isPresent() && classpath.described == null
        && ClassPathOption.toolOf(folder) == BuildTool.MAVEN) {
      out.println("note: it runs the jar, so run mvn package after each change to the code");
    }
  }
}
