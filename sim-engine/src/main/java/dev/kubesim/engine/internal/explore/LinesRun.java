package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.result.Explored;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** The operator's own lines that one worker's runs have executed. Each is passed on only once. */
final class LinesRun {
  private final Map<String, BitSet> left = new HashMap<>();
  private SortedMap<String, Explored.Lines> news = new TreeMap<>();

  LinesRun(Map<String, BitSet> own) {
    own.forEach((file, lines) -> {
      left.put(file, (BitSet) lines.clone());
      news.put(file, new Explored.Lines(new TreeSet<>(lines.stream().boxed().toList()), new TreeSet<>()));
    });
  }

  void note(Executed executed) {
    executed.lines().forEach((file, lines) -> {
      BitSet unseen = left.getOrDefault(file, new BitSet());
      if (unseen.intersects(lines)) {
        news.computeIfAbsent(file, _ -> new Explored.Lines(new TreeSet<>(), new TreeSet<>())).ran()
            .addAll(lines.stream().filter(unseen::get).boxed().toList());
        unseen.andNot(lines);
      }
    });
  }

  /** What has not been passed on yet. */
  Map<String, Explored.Lines> news() {
    Map<String, Explored.Lines> given = news;
    news = new TreeMap<>();
    return given;
  }
}
