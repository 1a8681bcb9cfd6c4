package dev.kubesim.cli;

import dev.kubesim.engine.Exploration;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.BuildTool;
import dev.kubesim.reports.internal.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kubesim explore}. */
@Command(name = "explore", sortOptions = false,
    description = "Look for bugs with no assertions, by varying a scenario's resources and the world around them.",
    footerHeading = "%nExamples:%n",
    footer = {"  kubesim explore", "  kubesim explore src/test/scenarios/first.yaml --budget 10m",
        "  kubesim explore first.yaml --accept history:Service.metadata.labels"})
final class ExploreCommand extends SearchCommand {
  private static final Path SCENARIOS = Path.of("src", "test", "scenarios");

  @Parameters(arity = "0..*", paramLabel = "FILE|DIR",
      description = "Scenario files to start from, or folders to search for them. Default: src/test/scenarios. "
          + "In a project with none, it starts from the one that init would write.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--budget", paramLabel = "TIME",
      description = "Wall time for the whole command. Default: 60s for each scenario, unless --runs is given.")
  @Nullable
  String budget;

  @Option(names = "--runs", paramLabel = "N",
      description = "Runs of each scenario. Default: as many as the budget allows.")
  @Nullable
  Integer runs;

  @Option(names = "--accept", paramLabel = "NAME", split = ",",
      description = "A finding that is meant, by its name or the first parts of it. It then changes no verdict.")
  List<String> accepted = new ArrayList<>();

  private final Map<Path, List<Path>> draftClasspaths = new HashMap<>();

  @Override
  public Integer call() {
    Search.Options options = options(runs, budget, Exploration.options());
    List<Path> files = files();
    try (Search search = prepared(options, files.size())) {
      return searchAll(search, files.stream().map(ScenarioFiles::read).toList(), options);
    }
  }

  private List<Path> files() {
    List<Path> found = new ArrayList<>();
    for (Path path : paths.isEmpty() ? List.of(Path.of("")) : paths) {
      boolean isProject = paths.isEmpty() || BuildTool.of(path).isPresent();
      if (!isProject || (!paths.isEmpty() && ScenarioFiles.areAnyIn(path))) {
        found.add(path);
      } else {
        found.add(ScenarioFiles.areAnyIn(path.resolve(SCENARIOS)) ? path.resolve(SCENARIOS) : drafted(path));
      }
    }
    return ScenarioFiles.find(found);
  }

  /** It goes among the results, so that the project stays as it is. */
  private Path drafted(Path folder) {
    Path project = folder.toAbsolutePath().normalize();
    Path file = out.folder.resolve("drafts").resolve(project.getFileName() + ".yaml").toAbsolutePath().normalize();
    try {
      FirstDraft draft = FirstDraft.of(classpath.built(project), file);
      Files.writeString(file, draft.text());
      draftClasspaths.put(file, draft.classpath());
      output.err().println(Text.printable("Found no scenario, so this starts from " + file + ", for " + draft.operator()
          + ". To keep one that you can improve, use init."));
      draft.notes().forEach(note -> output.err().println(Text.printable("note: " + note)));
      return file;
    } catch (IOException | UncheckedIOException e) {
      throw new BadScenarioException(new Origin(project.toString(), 0), "cannot write a scenario: " + e.getMessage());
    }
  }

  @Override
  ShardResult search(Search search, Scenario scenario, Search.Options options, Shard part) {
    Path file = Path.of(scenario.origin().file());
    List<Path> entries = Objects.requireNonNullElseGet(draftClasspaths.get(file), () -> classpath.of(scenario));
    return new Exploration(search).accepting(accepted).acceptingAsIn(file).run(scenario, options.withClasspath(entries),
        part);
  }
}
