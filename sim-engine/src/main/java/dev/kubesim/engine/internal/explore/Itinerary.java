package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.fault.FaultPlanner;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Which trial each run of an exploration is. That depends on the scenario, the code and the seed, and on no other run.
 */
final class Itinerary {
  /** The sources of trials take blocks in turn. One that has run out leaves its turn to another. */
  private static final List<Source> TURNS = List.of(Source.WORLD, Source.SPEC, Source.FAULTS, Source.WORLD, Source.SPEC,
      Source.FAULTS, Source.WORLD, Source.SPEC, Source.OWN, Source.RANDOM);

  private enum Source {
    WORLD, SPEC, FAULTS, OWN, RANDOM
  }

  /** The {@code page}th block of its source. */
  private record Block(Source source, int page) {}

  private final Start start;
  private final long seed;
  private final int size;
  private final List<Script> world = new ArrayList<>();
  private final Set<Variation.Kind> offered = EnumSet.noneOf(Variation.Kind.class);
  private final SpecTrials specs;
  private final FaultTrials faults;
  private final List<Block> blocks = new ArrayList<>();
  private final Map<Source, Integer> pages = new EnumMap<>(Source.class);

  /** The very first run is the scenario's own, and so is not among the first block's. */
  Itinerary(Start start, long seed, int size) {
    this.start = start;
    this.seed = seed;
    this.size = size;
    List<EditQueue> queues = start.subjects().stream().map(resource -> new EditQueue(start, resource)).toList();
    List<List<Script>> each = queues.stream().map(queue -> WorldTrials.of(start, queue)).toList();
    for (int i = 0; i < each.stream().mapToInt(List::size).max().orElse(0); i++) {
      for (List<Script> scripts : each) {
        world.addAll(scripts.subList(Math.min(i, scripts.size()), Math.min(i + 1, scripts.size())));
      }
    }
    world.forEach(script -> offered.addAll(script.kinds()));
    for (Resource resource : start.subjects()) {
      for (SpecEdit edit : start.edits(resource, resource.spec())) {
        offered
            .addAll(List.of(edit.kind(), Variation.Kind.GO_BACK, Variation.Kind.OTHER_SPEC, Variation.Kind.STRANGER));
      }
    }
    specs = new SpecTrials(start, queues);
    faults = new FaultTrials(start, queues);
  }

  /** Whether any run could have this variation. */
  boolean offers(Variation.Kind kind) {
    return offered.contains(kind);
  }

  /** The trials of one block, counted from 0. Each is worked out only when it is asked for. */
  IntFunction<Trial> block(int number) {
    while (blocks.size() <= number) {
      Source source = sourceOf(blocks.size());
      blocks.add(new Block(source, pages.merge(source, 1, Integer::sum) - 1));
    }
    Block block = blocks.get(number);
    List<Trial> struck = block.source() == Source.FAULTS ? faults.page(block.page(), size, seed) : List.of();
    return place -> {
      long own = Planner.seedOfRun(seed, (long) number * size + place);
      int index = block.page() * size + place;
      Optional<Trial> planned = switch (block.source()) {
        case WORLD -> world.stream().skip(Math.max(0, index - 1)).findFirst().map(script -> script.trial(own));
        case SPEC -> specs.get(index).map(script -> script.get().trial(own));
        case FAULTS -> struck.stream().skip(place).findFirst();
        case OWN -> Optional.of(Trial.own(start.scenario(), FaultPlanner.plan(start.scenario(), own)));
        case RANDOM -> Optional.empty();
      };
      return planned.orElseGet(() -> RandomTrials.draw(start, own));
    };
  }

  private Source sourceOf(int number) {
    Source source = TURNS.get(number % TURNS.size());
    if (source == Source.WORLD && pages.getOrDefault(source, 0) * size > world.size()) {
      source = Source.SPEC;
    }
    if (source == Source.SPEC && specs.get(pages.getOrDefault(source, 0) * size).isEmpty()) {
      source = number % 3 == 0 ? Source.OWN : Source.RANDOM;
    }
    return source;
  }
}
