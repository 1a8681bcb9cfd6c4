package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.fault.FaultDefinition;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The trials that strike one change with one fault: a crash after each write that it leads to, then each of those
 * writes refused, then each event late. They come a page at a time, and a page shares its run with no faults.
 */
final class FaultTrials {
  private static final int MOST_EDITS = 24;
  private static final List<FaultKind> FIRST = List.of(FaultKind.CRASH, FaultKind.CONFLICT, FaultKind.SERVER_ERROR);
  /** Edits after which an operator is likeliest to make several writes that belong together. */
  private static final Pattern STRUCTURAL =
      Pattern.compile("(?i)storage|size|volume|replicas|instances|enabled|name|type|version|secret");

  /** Faults strike from step {@code first} on, counted from 0. */
  private record Change(Script script, int first) {}

  private final Start start;
  private final List<Change> changes = new ArrayList<>();

  FaultTrials(Start start, List<EditQueue> queues) {
    this.start = start;
    List<Change> later = new ArrayList<>();
    for (EditQueue queue : queues) {
      Resource resource = queue.resource();
      Set<String> fields = new HashSet<>();
      List<SpecEdit> edits = queue.plain(MOST_EDITS).stream().filter(edit -> fields.add(edit.field() + edit.kind()))
          .sorted(Comparator.comparing(edit -> !STRUCTURAL.matcher(edit.field()).find())).toList();
      for (int i = 0; i < edits.size(); i++) {
        SpecEdit edit = edits.get(i);
        Script script = new Script(start).install().edit(resource, edit);
        (i < 2 ? changes : later).add(new Change(script, script.size() - 1));
        script.judge(resource, edit.sense());
        if (i < 4 && start.accepts(resource, edit.to(), edit.from())) {
          Script back = new Script(start).install().edit(resource, edit).settle().vary(Variation.Kind.GO_BACK);
          later.add(new Change(back, back.size()));
          back.respec(resource, edit.to(), edit.from()).judge(resource);
        }
      }
    }
    Script install = new Script(start).install();
    queues.forEach(queue -> install.fresh(queue.resource()).served(queue.resource()));
    changes.add(new Change(install, 0));
    Script deletion = new Script(start).install().given(Variation.Kind.DELETE);
    changes.add(new Change(deletion, deletion.size()));
    deletion.deleteAll();
    changes.addAll(later);
  }

  /** Up to {@code size} trials; fewer once a change has had all its faults. */
  List<Trial> page(int number, int size, long searchSeed) {
    int index = number % changes.size();
    Change change = changes.get(index);
    Trial calm = change.script().trial(Planner.seedOfRun(~searchSeed, index), true);
    List<InjectionPoint> points = start.probes().injectionPoints(calm.scenario(), calm.plan());
    List<Fault> faults = new ArrayList<>();
    Stream.concat(FIRST.stream(), calm.scenario().faults().kinds().stream()).distinct()
        .filter(calm.scenario().faults().kinds()::contains)
        .forEach(kind -> faults.addAll(aimed(kind, points, change.first())));
    return faults.stream().skip((long) (number / changes.size()) * size).limit(size)
        .map(fault -> calm.withPlan(calm.plan().withFaults(List.of(fault)))).toList();
  }

  private static List<Fault> aimed(FaultKind kind, List<InjectionPoint> points, int firstStep) {
    FaultDefinition definition = FaultDefinitions.of(kind);
    List<Fault> faults = new ArrayList<>();
    Map<Integer, Integer> counts = new HashMap<>();
    for (InjectionPoint point : points) {
      if (!definition.strikesAt(point)) {
        continue;
      }
      Fault.Trigger trigger =
          new Fault.Trigger(point.afterSteps(), counts.merge(point.afterSteps(), 1, Integer::sum), Duration.ZERO);
      if (point.afterSteps() > firstStep && point.sort() != InjectionPoint.Sort.READ) {
        (kind == FaultKind.SERVER_ERROR
            ? Optional.<Fault>of(new Fault.Disruption(kind, trigger, 0, Duration.ZERO))
            : definition.aimedAt(trigger)).ifPresent(faults::add);
      }
    }
    return faults;
  }
}
