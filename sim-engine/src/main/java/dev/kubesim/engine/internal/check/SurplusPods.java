package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.ReplicaCounts;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Once settled, a user's controller has no more Pods in one role than their owner's replica count. */
final class SurplusPods implements Checker {
  private final WorldView world;
  private final Notes notes;
  private final Inventory inventory;

  SurplusPods(WorldView world, Notes notes, Inventory inventory) {
    this.world = world;
    this.notes = notes;
    this.inventory = inventory;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.DUPLICATE_CHILDREN).needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement whenSettled() {
    Map<String, List<Inventory.Item>> families = new LinkedHashMap<>();
    for (Inventory.Item item : inventory.items()) {
      if (item.creation() != null && Kinds.isPod(item.type()) && item.isLive() && item.owner().isPresent()) {
        families.computeIfAbsent(familyOf(item.owner().get(), item.object()), _ -> new ArrayList<>()).add(item);
      }
    }
    return Judgement.first(families.values(), this::judge);
  }

  private static String familyOf(OwnerReference owner, JsonObject pod) {
    return owner.uid() + " " + Roles.of(pod);
  }

  private Judgement judge(List<Inventory.Item> pods) {
    Inventory.Item pod = pods.getFirst();
    OwnerReference reference = pod.owner().orElseThrow();
    Inventory.Item owner = inventory.find(reference.uid()).filter(Inventory.Item::isLive).orElse(null);
    List<String> path = owner == null ? null : ReplicaCounts.path(world, owner.type()).orElse(null);
    if (owner == null || path == null || ReplicaCounts.of(owner.object(), path).isEmpty()) {
      return Judgement.HOLDS;
    }
    notes.judged(BuiltinCheck.DUPLICATE_CHILDREN);
    long most = ReplicaCounts.of(owner.object(), path).getAsLong();
    if (pods.size() <= most) {
      return Judgement.HOLDS;
    }
    String family = familyOf(reference, pod.object());
    Compared siblings = Compared.count(pod.type(), other -> Kinds.isLive(pod.type(), other)
        && Metadata.owners(other).stream().anyMatch(its -> familyOf(its, other).equals(family)));
    return new Judgement.UndecidedUntilLimit(Violation.atTheEnd(BuiltinCheck.DUPLICATE_CHILDREN,
        "at most " + Phrases.counted(most, "Pod") + " of " + owner + ", once settled", Integer.toString(pods.size()),
        siblings,
        Compared.object(owner.type(), owner.object(), String.join(".", path))));
  }
}
