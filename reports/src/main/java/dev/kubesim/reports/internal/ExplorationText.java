package dev.kubesim.reports.internal;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.result.Explored;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.ScenarioResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** The lines that an exploration adds to a result: what each finding needs, and what was and was not covered. */
final class ExplorationText {
  private static final int MOST_NAMES = 8;
  private static final int WIDTH = 100;

  private ExplorationText() {}

  static List<String> ofFailure(ScenarioResult result, Failure failure) {
    return result.coverage().explored().needsOf(failure)
        .map(needs -> List.of(
            row("needs", needs(needs), 10),
            row("name", needs.name(), 10)))
        .orElse(List.of());
  }

  static String needs(Explored.Needs needs) {
    return needs.names().isEmpty() ? "no variation and no fault" : String.join(", ", needs.names());
  }

  static List<String> ofCoverage(ScenarioResult result) {
    Explored explored = result.coverage().explored();
    List<String> lines = new ArrayList<>();
    if (!explored.isExploration()) {
      return lines;
    }
    if (!result.failures().isEmpty()) {
      lines.add("");
      lines
          .add("Explored " + result.name() + " in " + Phrases.counted(result.searchCoverage().runs(), "run") + ", with "
              + Phrases.counted(result.failures().size(), "finding") + ". To accept one, give its name to --accept.");
    }
    List<String> made = new ArrayList<>();
    List<String> unreached = new ArrayList<>();
    List<String> inapplicable = new ArrayList<>();
    explored.variations().forEach((name, runs) -> {
      if (runs > 0) {
        made.add(name + " " + runs);
      } else {
        (explored.inapplicable().containsKey(name) ? inapplicable : unreached).add(name);
      }
    });
    wrap("variations", made, lines);
    wrap("not reached", unreached, lines);
    wrap("nothing to vary", inapplicable, lines);
    addFields(explored, lines);
    addLines(explored.lines(), lines);
    wrap("accepted", explored.accepted(), lines);
    return lines;
  }

  private static void addFields(Explored explored, List<String> lines) {
    SortedSet<String> left = new TreeSet<>(explored.fields());
    left.removeAll(explored.edited());
    if (!explored.fields().isEmpty()) {
      lines.add(row("fields edited", explored.fields().size() - left.size() + " of " + explored.fields().size(), 16));
      // A block that was never touched stands for all that is in it.
      wrap("not edited",
          fewOf(left.stream().filter(it -> !left.contains(it.substring(0, it.lastIndexOf('.')))).toList()), lines);
    }
  }

  private static void addLines(Map<String, Explored.Lines> files, List<String> lines) {
    int all = 0;
    int ran = 0;
    List<Map.Entry<String, Long>> missed = new ArrayList<>();
    for (Map.Entry<String, Explored.Lines> file : files.entrySet()) {
      Explored.Lines numbers = file.getValue();
      long run = numbers.all().stream().filter(line -> numbers.ran().contains(line)).count();
      all += numbers.all().size();
      ran += (int) run;
      if (run < numbers.all().size()) {
        missed.add(Map.entry(file.getKey().substring(file.getKey().lastIndexOf('/') + 1), numbers.all().size() - run));
      }
    }
    if (all > 0) {
      lines.add(row("lines run", ran + " of " + all, 16));
      missed.sort(Map.Entry.<String, Long>comparingByValue().reversed());
      wrap("lines not run", fewOf(missed.stream().map(it -> it.getValue() + " in " + it.getKey()).toList()), lines);
    }
  }

  private static List<String> fewOf(List<String> names) {
    List<String> few = new ArrayList<>(names.subList(0, Math.min(names.size(), MOST_NAMES)));
    if (names.size() > MOST_NAMES) {
      few.add("and " + (names.size() - MOST_NAMES) + " more");
    }
    return few;
  }

  private static void wrap(String title, Collection<String> items, List<String> lines) {
    StringBuilder line = new StringBuilder();
    String label = title;
    for (String item : items) {
      if (!line.isEmpty() && line.length() + item.length() > WIDTH) {
        lines.add(row(label, line + ",", 16));
        label = "";
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : ", ").append(item);
    }
    if (!line.isEmpty()) {
      lines.add(row(label, line.toString(), 16));
    }
  }

  private static String row(String label, String text, int width) {
    return "  " + label + " ".repeat(width - label.length()) + text;
  }
}
