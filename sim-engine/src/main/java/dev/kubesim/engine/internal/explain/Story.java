package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Folds a slice's clues into a few lines. If there are too many, those that are furthest from the witness go. */
final class Story {
  /** Context is added only up to this many lines. */
  static final int USUAL_LINES = 8;
  static final int MOST_LINES = 14;

  private final RunIndex run;
  private final Clues clues;

  private Story(RunIndex run, Clues clues) {
    this.run = run;
    this.clues = clues;
  }

  /** For each line, in order of time, the like clues that it tells of. */
  static List<List<Clue>> lines(RunIndex run, Evidence evidence) {
    Story story = new Story(run, evidence.clues());
    return story.nearest(story.folded(evidence));
  }

  private List<List<Clue>> folded(Evidence evidence) {
    Map<Object, List<Clue>> alike = new LinkedHashMap<>();
    for (Clue clue : clues.all()) {
      alike.computeIfAbsent(likeness(clue), _ -> new ArrayList<>()).add(clue);
    }
    List<List<Clue>> lines = new ArrayList<>();
    for (List<Clue> group : alike.values()) {
      if (group.getFirst() instanceof Clue.Wrote || group.getFirst().entry().event() instanceof Event.Called) {
        lines.addAll(apart(group, evidence));
      } else {
        lines.add(group);
      }
    }
    return lines;
  }

  /** The acts of two tasks are told apart, and those of more together. What broke the check keeps its own line. */
  private Collection<List<Clue>> apart(List<Clue> group, Evidence evidence) {
    if (evidence.witness().repeats()) {
      return List.of(group);
    }
    Map<Object, List<Clue>> byTask = new LinkedHashMap<>();
    for (Clue clue : group) {
      Object maker = run.taskOf(clue.entry()).<Object>map(task -> task).orElse(clues.distanceOf(clue) == Clues.WITNESS);
      byTask.computeIfAbsent(maker, _ -> new ArrayList<>()).add(clue);
    }
    List<List<Clue>> lines = new ArrayList<>();
    List<List<Clue>> others = new ArrayList<>();
    byTask.values().forEach(line -> (distanceOf(line) == Clues.WITNESS ? lines : others).add(line));
    if (others.size() < Slicer.LOOP) {
      lines.addAll(others);
    } else {
      lines.add(others.stream().flatMap(List::stream).sorted(Comparator.comparingInt(it -> it.entry().id())).toList());
    }
    return lines;
  }

  private Object likeness(Clue clue) {
    String who = clue.entry().event().by().map(Actor::controller).orElse("");
    return switch (clue) {
      case Clue.Wrote(Write write) -> Kinds.isLease(write.revision().type())
          ? write
          : List.of(write.likeness(), clues.distanceOf(clue) < Clues.CONTEXT);
      case Clue.Refused refused -> List.of(who, refused.request().method(), refused.request().uri().split("\\?", -1)[0],
          refused.request().code());
      case Clue.Idled idled -> List.of(who, idled.task().subject());
      case Clue.Looked _ -> List.of(clue.entry().id());
      case Clue.Unheeded _,Clue.Queued _,Clue.Respelt _ -> List.of(clue.entry().id(), "fate");
      case Clue.Happened(Trace.Entry entry) -> switch (entry.event()) {
        case Event.ReconcileEnded end -> List.of(who, MissingWrite.withoutNumbers(end.error()));
        case Event.Called call -> List.of(who, "calls", call.name());
        case Event.Delivered delivery -> List.of(delivery.actor(), delivery.event().object().text("kind"));
        case Event.Started start -> List.of(start.actor().name(), "starts");
        case Event.Ended end -> List.of(end.actor().name(), end.how());
        case Event.Reviewed review -> List.of(review.call().name(), review.call().about(), review.outcome().sort());
        case Event.Stepped step when step.revisions().isEmpty() -> List.of(step.what());
        default -> entry.id();
      };
    };
  }

  private int distanceOf(List<Clue> line) {
    return line.stream().mapToInt(clues::distanceOf).min().orElseThrow();
  }

  private List<List<Clue>> nearest(List<List<Clue>> lines) {
    lines.sort(
        Comparator.<List<Clue>>comparingInt(this::distanceOf).thenComparing(line -> -line.getLast().entry().id()));
    List<List<Clue>> kept = new ArrayList<>();
    for (List<Clue> line : lines) {
      int distance = distanceOf(line);
      if (kept.size() < (distance >= Clues.CONTEXT ? USUAL_LINES : MOST_LINES)) {
        kept.add(line);
      }
    }
    List<Clue> inOrder = clues.all();
    IdentityHashMap<Clue, Integer> places = new IdentityHashMap<>();
    inOrder.forEach(clue -> places.put(clue, places.size()));
    kept.sort(Comparator.comparing(line -> Objects.requireNonNull(places.get(line.getFirst()))));
    return kept;
  }
}
