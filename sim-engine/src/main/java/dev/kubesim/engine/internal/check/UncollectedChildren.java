package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.Set;
import java.util.stream.Collectors;

/** Once settled, no child that a user's controller made has outlived all its owners. */
final class UncollectedChildren implements Checker {
  private final WorldView world;
  private final Inventory inventory;

  UncollectedChildren(WorldView world, Inventory inventory) {
    this.world = world;
    this.inventory = inventory;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.LEAKED_CHILDREN).needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement whenSettled() {
    return world.actors().runsItsOwn("garbagecollector")
        ? Judgement.first(inventory.items(), this::judge)
        : Judgement.HOLDS;
  }

  private Judgement judge(Inventory.Item item) {
    Set<String> owners = Metadata.owners(item.object()).stream().map(OwnerReference::uid).collect(Collectors.toSet());
    if (item.creation() == null || !item.isLive() || owners.isEmpty()
        || !owners.stream().allMatch(inventory::hasGone)) {
      return Judgement.HOLDS;
    }
    Inventory.Item owner = inventory.findEvenIfGone(item.owner().orElseThrow().uid()).orElseThrow();
    return new Judgement.UndecidedUntilLimit(Violation
        .atTheEnd(BuiltinCheck.LEAKED_CHILDREN, item + " to go with its owner",
            "its owner has gone, and it is still there",
            Compared.object(item.type(), item.object(), "metadata.ownerReferences"),
            Compared.object(owner.type(), owner.object()))
        .because("the garbage collector ignores a namespaced owner of an object that has no namespace.",
            "delete such a child from a finalizer."));
  }
}
