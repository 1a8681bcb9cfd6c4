package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The clues of one slice, each with how far it is from the witness. */
final class Clues {
  /** The witness itself. */
  static final int WITNESS = 0;
  /** What the witness used, or lacked. */
  static final int CAUSE = 1;
  /** What a cause used in turn. */
  static final int INDIRECT = 2;
  /** What happened to the processes and the network meanwhile. */
  static final int SETTING = 3;
  /** It helps a reader, but the story is whole without it. */
  static final int CONTEXT = 4;

  private record Key(int event, long withinEvent) {}

  private final SortedMap<Key, Clue> clues =
      new TreeMap<>(Comparator.comparingInt(Key::event).thenComparingLong(Key::withinEvent));
  private final Map<Key, Integer> distances = new HashMap<>();

  private static Key keyOf(Clue clue) {
    return new Key(clue.entry().id(), switch (clue) {
      case Clue.Looked _ -> -1;
      case Clue.Happened _,Clue.Refused _ -> 0;
      case Clue.Wrote(Write write) -> write.version();
      case Clue.Idled _,Clue.Unheeded _,Clue.Queued _,Clue.Respelt _ -> Long.MAX_VALUE;
    });
  }

  void keep(Clue clue, int distance) {
    clues.putIfAbsent(keyOf(clue), clue);
    distances.merge(keyOf(clue), distance, Math::min);
  }

  void keep(Trace.Entry entry, int distance) {
    keep(new Clue.Happened(entry), distance);
  }

  /** A step or a fault is told in its own words, however many writes it made. */
  void keep(Write write, int distance) {
    keep(write.author().isPresent() ? new Clue.Wrote(write) : new Clue.Happened(write.entry()), distance);
  }

  int distanceOf(Clue clue) {
    return distances.getOrDefault(keyOf(clue), Integer.MAX_VALUE);
  }

  /** In order of time. */
  List<Clue> all() {
    return List.copyOf(clues.values());
  }

  /** Those that the story is not whole without. */
  List<Clue> needed() {
    return clues.values().stream().filter(clue -> distanceOf(clue) < CONTEXT).toList();
  }

  <T extends Clue> List<T> needed(Class<T> sort) {
    return needed().stream().filter(sort::isInstance).map(sort::cast).toList();
  }

  /** The needed events of one sort that speak for themselves. */
  List<Trace.Entry> happened(Class<? extends Event> sort) {
    return needed(Clue.Happened.class).stream().map(Clue.Happened::entry).filter(it -> sort.isInstance(it.event()))
        .toList();
  }
}
