package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks the scenarios out of folders that also hold manifests, charts and replay files. */
public final class ScenarioFinder {
  private static final Pattern SCENARIO_HEADER =
      Pattern.compile("(?i)\\b(apiVersion\\W{1,8}kubesim|kind\\W{1,8}Scenario\\b)");
  private static final Pattern REPLAY_HEADER = Pattern.compile("\\bkind\\W{1,8}Replay\\b");
  /** The kinds of file that kubesim writes itself. */
  private static final Pattern OUTPUT_HEADER = Pattern.compile("\\bkind\\W{1,8}(Replay|Results)\\b");

  private final List<Path> found = new ArrayList<>();
  private final Set<Path> visited = new HashSet<>();

  private final Predicate<Path> alsoWanted;

  private ScenarioFinder(Predicate<Path> alsoWanted) {
    this.alsoWanted = alsoWanted;
  }

  public static List<Path> find(List<Path> filesOrFolders, Predicate<Path> alsoWanted) {
    ScenarioFinder finder = new ScenarioFinder(alsoWanted);
    filesOrFolders.forEach(path -> finder.visit(path, true));
    if (finder.found.isEmpty()) {
      String where = filesOrFolders.stream().map(Path::toString).collect(Collectors.joining(", "));
      throw new BadScenarioException(new Origin(where, 0),
          "found no scenario: no .yaml, .yml or .json file with \"kind: Scenario\"");
    }
    return List.copyOf(finder.found);
  }

  public static boolean findsAny(Path folder) {
    ScenarioFinder finder = new ScenarioFinder(_ -> false);
    if (Files.isDirectory(folder)) {
      finder.visit(folder, true);
    }
    return !finder.found.isEmpty();
  }

  private void visit(Path path, boolean named) {
    try {
      if (Files.isDirectory(path)) {
        String name = String.valueOf(path.getFileName());
        // Real paths end loops of symbolic links.
        if ((named || !(name.startsWith(".") || name.equals("target"))) && visited.add(path.toRealPath())) {
          try (Stream<Path> entries = Files.list(path)) {
            entries.sorted().forEachOrdered(entry -> visit(entry, false));
          }
        }
      } else if ((named || alsoWanted.test(path) || isCandidate(path)) && visited.add(path.toRealPath())) {
        found.add(path);
      }
    } catch (IOException e) {
      throw Documents.unreadable(path, e);
    }
  }

  /** It goes by the words, so that a damaged one is reported and not passed over. */
  public static boolean isReplay(Path file) {
    try {
      return Documents.endsWith(file, ".json") && Files.isRegularFile(file)
          && REPLAY_HEADER.matcher(Documents.start(file)).find();
    } catch (IOException e) {
      throw Documents.unreadable(file, e);
    }
  }

  /** A file that is not text may be a scenario, so it is an error and is not passed over. */
  private static boolean isCandidate(Path file) throws IOException {
    if (!Documents.hasKnownExtension(file) || !Files.isRegularFile(file)) {
      return false;
    }
    try {
      return Documents.read(file, Dialect.KUBECTL).stream().anyMatch(ScenarioFinder::isMeantAsScenario);
    } catch (BadScenarioException malformed) {
      // A chart's template is no more YAML than a scenario with a typo is, so only the words can tell them apart.
      String start = Documents.start(file);
      return SCENARIO_HEADER.matcher(start).find() && !OUTPUT_HEADER.matcher(start).find();
    }
  }

  /** Any one of the marks may be misspelt or missing. Another API group may have a kind called Scenario too. */
  private static boolean isMeantAsScenario(Value document) {
    if (document instanceof Value.Sequence list) {
      return list.items().stream().anyMatch(ScenarioFinder::isMeantAsScenario);
    }
    String apiVersion = document.peek("apiVersion").toLowerCase(Locale.ROOT);
    String kind = document.peek("kind");
    if (kind.equals("List")) {
      return document.find("items").filter(ScenarioFinder::isMeantAsScenario).isPresent();
    }
    if (apiVersion.startsWith("kubesim")) {
      return !kind.equals("Replay") && !kind.equals("Results");
    }
    boolean hasControllers = document.find("spec").flatMap(spec -> spec.find("controllers")).isPresent();
    return kind.equalsIgnoreCase(ScenarioReader.KIND)
        ? hasControllers || !apiVersion.contains("/")
        : hasControllers && kind.isEmpty();
  }
}
