package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;

/** A run leaves no more children than runs with no faults do. */
final class SurplusChildren implements Comparison {
  @Override
  public boolean appliesTo(EndState state) {
    return state.hasSuspects();
  }

  @Override
  public void noteJudged(EndState state, Notes notes) {
    if (state.hasChildren()) {
      notes.judged(BuiltinCheck.LEAKED_CHILDREN);
      notes.judged(BuiltinCheck.DUPLICATE_CHILDREN);
    }
  }

  @Override
  public List<Outcome.Broken> differences(EndState state, Baseline baseline) {
    List<Outcome.Broken> found = new ArrayList<>();
    state.families().forEach((family, children) -> {
      IntSummaryStatistics inCalm = baseline.calm().stream().mapToInt(it -> it.count(family)).summaryStatistics();
      int most = baseline.all().mapToInt(it -> it.count(family)).max().orElseThrow();
      // Exact copies are suspect even if a race with no faults makes them too; but not if a timer makes more and more.
      boolean copies = children.stream().map(EndState.Child::content).distinct().count() < children.size()
          && baseline.others().stream().limit(1).allMatch(longest -> longest.count(family) <= inCalm.getMax());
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
    Outcome.Broken violation =
        Violation.atTheEnd(leaks ? BuiltinCheck.LEAKED_CHILDREN : BuiltinCheck.DUPLICATE_CHILDREN,
            Phrases.counted(bound, family.type().kind())
                + (family.ownerKind().isEmpty() ? " made by the controllers" : " owned by a " + family.ownerKind())
                + ", as with no faults",
            children.size() + ": " + Phrases.names(keys.stream().map(ObjectKey::toString).toList()),
            Compared.count(family.type(), object -> keys.contains(ObjectKey.of(object))));
    return leaks
        ? violation.because(site + " makes a child with no owner, and its clean-up can be missed.",
            "give the child an owner reference, or delete it from a finalizer.")
        : violation.because(site + " makes a child again, not knowing of the one that it made before.",
            "give the child a fixed name, so that the API server refuses a second.");
  }
}
