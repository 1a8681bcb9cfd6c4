package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A first scenario for a project's operator, which a run with no faults does not refuse.
 *
 * @param text its paths are relative to the file that it was drafted for
 * @param notes what the user should look at
 */
record FirstDraft(OperatorScan operator, Scenario scenario, String text, List<String> notes, List<Path> classpath) {
  /** {@code file} is absolute. It is not written, but its folder is made. */
  static FirstDraft of(Project project, Path file) throws IOException {
    OperatorScan operator = OperatorScan.find(ProjectJar.in(project.output()), project.classpath(),
        new Origin(project.folder().toString(), 0));
    FirstScenario first = new FirstScenario(operator, ProjectManifests.in(project), project.folder(), file);
    Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), ".draft", ".yaml");
    Search.Options options =
        Search.Options.of(1).withJvmOptions(Search.Options.SHORT_LIVED).withClasspath(project.classpath());
    try (Search search = new Search(options)) {
      while (true) {
        try {
          Scenario scenario = ScenarioFiles.read(Files.writeString(draft, first.text()));
          Verdict verdict = search.run(scenario.withFaults(new Faults(List.of(), true))).verdict();
          List<String> notes = new ArrayList<>(first.notes());
          if (verdict instanceof Verdict.Inconclusive inconclusive) {
            notes.add("a first run with no faults was inconclusive: " + inconclusive.reason());
          }
          return new FirstDraft(operator, scenario, first.text(), notes, project.classpath());
        } catch (BadScenarioException refusal) {
          // One of the operator's own webhooks may refuse a sample.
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
}
