package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges an end state by those of runs with no faults. Whatever varies among those proves nothing.
 *
 * @param calm runs in which every step waited to settle, and so no state went unseen
 * @param others runs with other timing, one of which went on for much longer
 * @param restless the fields that one more reconcile changes
 */
public record Comparison(List<EndState> calm, List<EndState> others, Set<EndState.Field> restless) {
  private Stream<EndState> all() {
    return Stream.concat(calm.stream(), others.stream());
  }

  /** Children beyond what runs with no faults leave. */
  public List<Outcome.Broken> surpluses(EndState state) {
    List<Outcome.Broken> found = new ArrayList<>();
    state.families().forEach((family, children) -> {
      IntSummaryStatistics inCalm = calm.stream().mapToInt(it -> it.count(family)).summaryStatistics();
      int most = all().mapToInt(it -> it.count(family)).max().orElseThrow();
      // Exact copies are suspect even if a race with no faults makes them too; but not if a timer makes more and more.
      boolean copies = children.stream().map(EndState.Child::content).distinct().count() < children.size()
          && others.stream().limit(1).allMatch(longest -> longest.count(family) <= inCalm.getMax());
      int bound = copies && inCalm.getMin() > 0 ? inCalm.getMin() : most;
      boolean leaks = family.ownerKind().isEmpty() && state.stepsDeleted() && !copies;
      if (children.size() > bound && (leaks || children.size() > 1)) {
        found.add(surplus(family, children, bound, leaks));
      }
    });
    return found;
  }

  private static Outcome.Broken surplus(EndState.Family family, List<EndState.Child> children, int bound,
      boolean leaks) {
    List<ObjectKey> keys = children.stream().map(EndState.Child::key).toList();
    String site = children.getLast().site();
    Violation violation = new Violation(leaks ? BuiltinCheck.LEAKED_CHILDREN : BuiltinCheck.DUPLICATE_CHILDREN,
        Phrases.counted(bound, family.type().kind())
            + (family.ownerKind().isEmpty() ? " made by the controllers" : " owned by a " + family.ownerKind())
            + ", as with no faults",
        children.size() + ": " + Phrases.names(keys.stream().map(ObjectKey::toString).toList()), family.type(),
        object -> keys.contains(ObjectKey.of(object)));
    return leaks
        ? violation.atTheEnd(site + " makes a child with no owner, and its clean-up can be missed.",
            "give the child an owner reference, or delete it from a finalizer.")
        : violation.atTheEnd(site + " makes a child again, not knowing of the one that it made before.",
            "give the child a fixed name, so that the API server refuses a second.");
  }

  /** Differences in the number of objects of a kind that the controllers wrote, or in a field that they wrote. */
  public List<Outcome.Broken> differences(EndState state) {
    EndState model = calm.getFirst();
    List<Outcome.Broken> found = new ArrayList<>();
    for (ResourceType type : Stream.concat(state.written().keySet().stream(), model.written().keySet().stream())
        .distinct().sorted(Comparator.comparing(ResourceType::kind).thenComparing(ResourceType::group)).toList()) {
      if (all().anyMatch(it -> it.count(type) != model.count(type))) {
        continue;
      }
      String kinds = Phrases.plural(type.kind());
      if (state.count(type) != model.count(type)) {
        // A process may leave a record of each of its lives, and only those that are not children tell that apart.
        if (state.count(type) < model.count(type) || state.written().get(type) == null || state.families().keySet()
            .stream().anyMatch(family -> family.type().equals(type) && state.count(family) > model.count(family))) {
          found.add(difference(type, "the number of " + kinds, "" + model.count(type), "" + state.count(type)));
        }
        continue;
      }
      Stream.of(state, model).flatMap(it -> it.written().getOrDefault(type, Set.of()).stream())
          .filter(path -> !Objects.equals(state.values(type).get(path), model.values(type).get(path))
              && !varies(type, path) && !restless.contains(new EndState.Field(type, path)))
          .sorted().findFirst()
          .ifPresent(path -> found.add(difference(type, path.substring(1) + " of the " + kinds,
              EndState.shown(model.values(type).get(path)), EndState.shown(state.values(type).get(path)))));
    }
    return found;
  }

  /** A field also varies if the keys of a map on the way to it do. */
  private boolean varies(ResourceType type, String path) {
    Map<String, List<String>> model = calm.getFirst().values(type);
    return Stream.concat(Stream.of(path), IntStream.range(1, path.length()).filter(i -> path.charAt(i) == '.')
        .mapToObj(i -> path.substring(0, i) + FieldPaths.KEYS))
        .anyMatch(key -> all().anyMatch(it -> !Objects.equals(it.values(type).get(key), model.get(key))));
  }

  private static Outcome.Broken difference(ResourceType type, String what, String expected, String found) {
    return new Violation(BuiltinCheck.END_STATE, what + " to end as with no faults: " + expected, found, type,
        _ -> true)
        .atTheEnd("the controller takes work that was cut short or refused for done.",
            "compare every child with what it should be in every reconcile, and record progress last.");
  }
}
