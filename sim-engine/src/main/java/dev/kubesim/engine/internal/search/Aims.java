package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.fault.FaultDefinition;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What could be done next to the runs made so far. An aim is a kind of fault, or an early step, at one behaviour in one
 * setting. Those that few runs have come to, and that none has tried, are the likeliest to be picked.
 */
final class Aims {
  /** The weight of drawing a plan afresh, against 1 for an untried aim that only one run has come to. */
  private static final double FRESH_PLAN = 0.5;
  /** After this many runs, the aims of the block's first run begin to give way to what later ones have turned up. */
  private static final int UNDISTURBED_FIRST = 10;

  /** Besides its behaviour, what makes an injection point worth a try of its own. */
  private sealed interface Setting {
    record Anywhere() implements Setting {}

    /** In the block's first run, where no other fault can repair or hide what this one breaks. */
    record Undisturbed(int afterSteps) implements Setting {}

    record AfterEdge(long edge) implements Setting {}
  }

  /** {@code kind} is null for an early step. */
  private record Key(@Nullable FaultKind kind, int behaviour, Setting setting) {}

  /** One way to breed a plan, which is a try of each of {@code serves}. */
  private record Way(Function<Choices, Explorer.Pick> breeding, List<Aim> serves) {}

  private static final class Aim {
    final List<Way> ways = new ArrayList<>();
    final DoubleSupplier rarity;
    int tries;

    Aim(DoubleSupplier rarity) {
      this.rarity = rarity;
    }

    double weight() {
      return ways.isEmpty() ? 0 : rarity.getAsDouble() / ((1.0 + tries) * (1 + tries));
    }
  }

  private final Map<FaultKind, FaultDefinition> definitions = new LinkedHashMap<>();
  private final Map<Key, Aim> aims = new LinkedHashMap<>();
  /** How many runs have come to it, leaving out what a child only repeated. */
  private final Map<Integer, Integer> runsByBehaviour = new HashMap<>();
  /** How many have reached it unaimed, so that code which chance seldom gets to stays worth a try. */
  private final Map<Long, Integer> runsByEdge = new HashMap<>();
  private int runs;

  Aims(List<FaultKind> kinds) {
    kinds.forEach(kind -> definitions.put(kind, FaultDefinitions.of(kind)));
  }

  /** Takes in a run, from the first injection point at which it can differ from its parent. */
  void learn(Plan plan, Course course, int firstNew) {
    List<Opportunity> fresh = course.opportunities().stream().filter(it -> it.index() >= firstNew).toList();
    Set<Integer> behaviours = new HashSet<>();
    Set<Long> edges = new HashSet<>();
    for (Opportunity opportunity : fresh) {
      behaviours.add(opportunity.behaviour());
      edges.addAll(opportunity.edges());
    }
    behaviours.forEach(behaviour -> runsByBehaviour.merge(behaviour, 1, Integer::sum));
    if (firstNew == 0) {
      edges.forEach(edge -> runsByEdge.merge(edge, 1, Integer::sum));
    }
    boolean undisturbed = runs++ == 0 && plan.faults().isEmpty();
    Ancestor run = new Ancestor(plan, course);
    for (Opportunity opportunity : fresh) {
      List<Setting> settings = new ArrayList<>(List.of(new Setting.Anywhere()));
      rarest(opportunity.edges()).ifPresent(edge -> settings.add(new Setting.AfterEdge(edge)));
      if (undisturbed) {
        settings.add(new Setting.Undisturbed(opportunity.point().afterSteps()));
      }
      aimAt(run, opportunity, settings);
    }
    if (undisturbed) {
      aimAtSteps(plan);
    }
  }

  private Optional<Long> rarest(List<Long> edges) {
    long rarest = 0;
    int fewest = Integer.MAX_VALUE;
    for (long edge : edges) {
      int count = runsByEdge.getOrDefault(edge, 0);
      if (count < fewest || (count == fewest && edge < rarest)) {
        rarest = edge;
        fewest = count;
      }
    }
    return edges.isEmpty() ? Optional.empty() : Optional.of(rarest);
  }

  private void aimAt(Ancestor run, Opportunity opportunity, List<Setting> settings) {
    int index = opportunity.index();
    InjectionPoint point = opportunity.point();
    definitions.forEach((kind, definition) -> {
      boolean sharp = definition.aimedAt(new Fault.Trigger(0, 1, Duration.ZERO)).isPresent();
      if (sharp && definition.strikesAt(point) && definition.isWorthAiming(opportunity.sequel())) {
        List<Aim> served = aimsOf(kind, opportunity.behaviour(), settings);
        if (run.wasStruck(index, kind)) {
          served.forEach(aim -> aim.tries++);
        } else if (run.hasRoom(index, kind)) {
          add(served, choices -> new Explorer.Pick(run.withFault(index, kind, choices), index + 1));
        }
      }
    });
    if (point.isWrite() && opportunity.sequel().wrote() && run.hasStepAfter(index)) {
      add(aimsOf(null, opportunity.behaviour(), settings),
          choices -> new Explorer.Pick(run.withStepAhead(index, choices), index + 1));
    }
  }

  /** A step is no injection point, but a fault that begins with it can keep its change from ever being seen. */
  private void aimAtSteps(Plan plan) {
    for (int step = 1; step <= plan.plannedSteps().size(); step++) {
      for (FaultDefinition definition : definitions.values()) {
        Fault fault = definition.aimedAtStep(step).orElse(null);
        if (fault != null && !plan.plannedSteps().get(step - 1).gap().longest().isZero()) {
          add(aimsOf(fault.kind(), 0, List.of(new Setting.Undisturbed(step))),
              _ -> new Explorer.Pick(plan.withFaults(List.of(fault)), 1));
        }
      }
    }
  }

  private static void add(List<Aim> served, Function<Choices, Explorer.Pick> breeding) {
    Way way = new Way(breeding, served);
    served.forEach(aim -> aim.ways.add(way));
  }

  private List<Aim> aimsOf(@Nullable FaultKind kind, int behaviour, List<Setting> settings) {
    List<Aim> found = new ArrayList<>();
    for (Setting setting : settings) {
      found.add(aims.computeIfAbsent(new Key(kind, behaviour, setting), _ -> switch (setting) {
        case Setting.Anywhere _ -> new Aim(() -> 1.0 / runsByBehaviour.getOrDefault(behaviour, 1));
        case Setting.AfterEdge(long edge) -> new Aim(() -> rarityOf(edge));
        case Setting.Undisturbed _ -> new Aim(() -> Math.min(1, (double) UNDISTURBED_FIRST / runs));
      }));
    }
    return found;
  }

  /** 1 if one unaimed run has reached it, and 4 if none has. */
  private double rarityOf(long edge) {
    double share = 2.0 / (1 + runsByEdge.getOrDefault(edge, 0));
    return share * share;
  }

  /** Empty if a fresh plan is the better bet, as it becomes once most aims have been tried. */
  Optional<Explorer.Pick> breed(Choices choices) {
    Aim chosen = null;
    double total = FRESH_PLAN;
    for (Aim aim : aims.values()) {
      total += aim.weight();
      if (choices.chance(aim.weight() / total)) {
        chosen = aim;
      }
    }
    if (chosen == null) {
      return Optional.empty();
    }
    Way way = choices.oneOf(chosen.ways);
    way.serves().forEach(aim -> aim.tries++);
    return Optional.of(way.breeding().apply(choices));
  }
}
