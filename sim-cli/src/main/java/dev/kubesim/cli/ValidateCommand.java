package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code kubesim validate}. */
@Command(name = "validate",
    description = "Find the mistakes in scenarios, with one run of each that has no faults and gives no verdict.",
    footerHeading = "%nExample:%n", footer = "  kubesim validate src/test/scenarios")
final class ValidateCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "FILE|DIR", description = "Scenario files, or folders to search for them.")
  List<Path> paths = new ArrayList<>();

  @Mixin
  ClassPathOption classpath = new ClassPathOption();

  @Override
  public Integer call() {
    ExitStatus status = ExitStatus.HELD;
    Search.Options options = Search.Options.of(1).withJvmOptions(Search.Options.SHORT_LIVED);
    try (Search search = new Search(options)) {
      for (Path file : ScenarioFiles.find(paths)) {
        try {
          spec.commandLine().getOut()
              .println(Text.printable(file + ": " + validate(ScenarioFiles.read(file), search, options)));
        } catch (BadScenarioException e) {
          Main.report(e, spec.commandLine().getErr());
          status = ExitStatus.BAD_INPUT;
        }
      }
    }
    return status.code();
  }

  private String validate(Scenario scenario, Search search, Search.Options options) {
    List<Path> entries = classpath.of(scenario);
    boolean hasItsJars = scenario.controllers().stream()
        .allMatch(controller -> controller.program() instanceof Controller.Jar(Path jar) && Files.exists(jar));
    boolean unbuilt = !hasItsJars && classpath.given().isEmpty() && ClassPathOption.lacksOne(scenario)
        && (entries.isEmpty() || !entries.stream().map(Path::getParent).allMatch(Files::exists));
    ScenarioResult result = search.run(unbuilt ? scenario.setupAlone() : scenario, options.withClasspath(entries));
    if (unbuilt) {
      return "valid; its classes and steps were not tried, since there is no class path";
    }
    return result.verdict() instanceof Verdict.Inconclusive(String reason, String _)
        ? "valid, but its run was inconclusive: " + reason
        : "valid";
  }
}
