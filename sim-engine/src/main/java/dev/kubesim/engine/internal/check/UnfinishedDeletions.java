package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Once settled, no deletion waits for a finalizer of a user's controller. */
final class UnfinishedDeletions implements Checker {
  private static final List<String> COLLECTORS_FINALIZERS = List.of("foregroundDeletion", "orphan");

  private final Notes notes;
  private final Inventory inventory;
  private final ScenarioChecks scenario;
  private final ExpectedFailures expected;

  UnfinishedDeletions(Notes notes, Inventory inventory, ScenarioChecks scenario, ExpectedFailures expected) {
    this.notes = notes;
    this.inventory = inventory;
    this.scenario = scenario;
    this.expected = expected;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.DELETION_FINISHES).needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement whenSettled() {
    Set<String> own = finalizersOfTheControllers();
    List<Inventory.Item> stuck = inventory.items().stream()
        .filter(item -> Metadata.isBeingDeleted(item.object()) && !item.type().kind().equals("Namespace")).toList();
    // A controller may rightly wait for something else that is stuck, so all that is stuck must be its own.
    for (Inventory.Item item : stuck) {
      List<String> names = Metadata.finalizers(item.object());
      if (names.isEmpty()
          || names.stream().anyMatch(name -> !own.contains(name) && !COLLECTORS_FINALIZERS.contains(name))) {
        return Judgement.HOLDS;
      }
    }
    if (!own.isEmpty() && inventory.stepsDeleted()) {
      notes.judged(BuiltinCheck.DELETION_FINISHES);
    }
    for (Inventory.Item item : stuck) {
      Optional<String> finalizer = Metadata.finalizers(item.object()).stream().filter(own::contains).findFirst();
      if (finalizer.isPresent() && !scenario.needsToLinger(item.type(), item.object()) && !expected.lists(item)) {
        return new Judgement.UndecidedUntilLimit(Violation
            .atTheEnd(BuiltinCheck.DELETION_FINISHES, item + " to go, once deleted",
                "it still has the finalizer " + finalizer.get(),
                Compared.object(item.type(), item.object(), "metadata.finalizers", "metadata.deletionTimestamp")));
      }
    }
    return Judgement.HOLDS;
  }

  /** Those that they have added or removed. */
  private Set<String> finalizersOfTheControllers() {
    Set<String> own = new HashSet<>();
    for (Revision revision : inventory.writes().stream().flatMap(write -> write.revisions().stream()).toList()) {
      List<String> before = revision.before() == null ? List.of() : Metadata.finalizers(revision.before());
      List<String> after = revision.after() == null ? List.of() : Metadata.finalizers(revision.after());
      Stream.concat(before.stream(), after.stream())
          .filter(name -> before.contains(name) != after.contains(name) && !name.startsWith("kubernetes.io/"))
          .forEach(own::add);
    }
    COLLECTORS_FINALIZERS.forEach(own::remove);
    return own;
  }
}
