package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.Text;
import dev.kubesim.reports.internal.Toolchain;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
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
      // Plugins that generate CRDs run just after the compiler.
      String phase = project.makesJar() ? "package" : "process-classes";
      spec.commandLine().getErr().println("Running mvn " + phase + " dependency:copy-dependencies");
      project.build(phase);
    }
    List<Path> entries = classpath.given().isEmpty() ? project.classpath() : classpath.given();
    OperatorScan operator = OperatorScan.find(ProjectJar.in(project.folder()), entries, origin);
    Path absolute = file.toAbsolutePath().normalize();
    FirstScenario first =
        new FirstScenario(operator, ProjectManifests.in(project.folder()), project.folder(), absolute);
    Files.createDirectories(absolute.resolveSibling(""));
    Verdict verdict = tryOut(first, absolute, entries);
    Files.writeString(file, first.text(), StandardOpenOption.CREATE_NEW);
    out.println(Text.printable("Wrote " + file + ", for " + operator + "."));
    first.notes().forEach(note -> out.println(Text.printable("note: " + note)));
    if (operator.jar().isPresent()) {
      out.println("note: it runs the jar, so run mvn package after each change to the code");
    }
    if (verdict instanceof Verdict.Inconclusive(String reason, String _)) {
      out.println(Text.printable("note: a first run with no faults was inconclusive: " + reason));
    }
  }

  /** Runs a draft with no faults, and leaves out what is refused, as by one of the operator's own webhooks. */
  private static Verdict tryOut(FirstScenario first, Path file, List<Path> entries) throws IOException {
    Path draft = Files.createTempFile(file.resolveSibling(""), ".draft", ".yaml");
    Search.Options options = Search.Options.of(1).withJvmOptions(Search.Options.SHORT_LIVED).withClasspath(entries);
    try (Search search = new Search(options)) {
      while (true) {
        try {
          Scenario scenario = ScenarioFiles.read(Files.writeString(draft, first.text()));
          return search.run(scenario.withFaults(new Faults(List.of(), true))).verdict();
        } catch (BadScenarioException refusal) {
          if (!first.leaveOut(refusal, draft)) {
            boolean inDraft = refusal.origin().file().equals(draft.toString());
            throw new BadScenarioException(inDraft ? new Origin(file.toString(), 0) : refusal.origin(),
                "wrote no scenario, since a run would refuse it: " + refusal.problem());
          }
        }
      }
    } finally {
      Files.delete(draft);
    }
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
        Main.version(), Toolchain.PLUGIN.indent(2));
  }
}
