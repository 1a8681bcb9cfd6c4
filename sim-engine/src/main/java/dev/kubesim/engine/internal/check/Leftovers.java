package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.ReplicaCounts;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Once settled, no deletion waits for a user's controller, and no child has outlived or outnumbered its place. */
public final class Leftovers {
  private static final List<String> COLLECTORS_FINALIZERS = List.of("foregroundDeletion", "orphan");

  private final World world;
  private final Inventory inventory;
  private final ScenarioChecks conditions;

  public Leftovers(World world, Inventory inventory, ScenarioChecks conditions) {
    this.world = world;
    this.inventory = inventory;
    this.conditions = conditions;
  }

  public List<SettledCheck> checks() {
    return List.of(this::unfinishedDeletion, this::uncollectedChild, this::surplusPod);
  }

  /** A controller may rightly wait for something else that is stuck, so all that is stuck must be its own. */
  private Optional<Outcome.Broken> unfinishedDeletion() {
    Set<String> own = new HashSet<>();
    for (Revision revision : inventory.writes().stream().flatMap(write -> write.revisions().stream()).toList()) {
      List<String> before = revision.before() == null ? List.of() : Metadata.finalizers(revision.before());
      List<String> after = revision.after() == null ? List.of() : Metadata.finalizers(revision.after());
      Stream.concat(before.stream(), after.stream())
          .filter(name -> before.contains(name) != after.contains(name) && !name.startsWith("kubernetes.io/"))
          .forEach(own::add);
    }
    COLLECTORS_FINALIZERS.forEach(own::remove);
    if (!own.isEmpty() && inventory.stepsDeleted()) {
      world.notes().judged(BuiltinCheck.DELETION_FINISHES);
    }
    List<Inventory.Item> stuck = inventory.items().stream()
        .filter(item -> Metadata.isBeingDeleted(item.object()) && !item.type().kind().equals("Namespace")).toList();
    if (stuck.stream().map(item -> Metadata.finalizers(item.object())).anyMatch(names -> names.isEmpty()
        || names.stream().anyMatch(name -> !own.contains(name) && !COLLECTORS_FINALIZERS.contains(name)))) {
      return Optional.empty();
    }
    return stuck.stream()
        .filter(item -> !conditions.expects(item.type(), item.object()) && !ExpectedFailures.lists(world, item))
        .flatMap(item -> Metadata.finalizers(item.object()).stream().filter(own::contains)
            .map(finalizer -> Violation.about(BuiltinCheck.DELETION_FINISHES, item.type(), item.object(),
                item + " to go, once deleted", "it still has the finalizer " + finalizer)
                .atTheEnd("the controller never heard of the deletion, or its clean-up keeps failing or was given up.",
                    "make clean-up safe to repeat, and retry it until the finalizer is removed.")))
        .findFirst();
  }

  private Optional<Outcome.Broken> uncollectedChild() {
    if (!world.actors().runsItsOwn("garbagecollector")) {
      return Optional.empty();
    }
    return inventory.items().stream()
        .filter(item -> item.creation() != null && item.isLive() && item.owner().isPresent()
            && Metadata.owners(item.object()).stream().map(OwnerReference::uid).allMatch(inventory::hasGone))
        .findFirst()
        .map(item -> Violation.about(BuiltinCheck.LEAKED_CHILDREN, item.type(), item.object(),
            item + " to go with its owner", "its owner has gone, and it is still there")
            .atTheEnd("the garbage collector ignores a namespaced owner of an object that has no namespace.",
                "delete such a child from a finalizer."));
  }

  private Optional<Outcome.Broken> surplusPod() {
    Map<String, List<Inventory.Item>> families = new LinkedHashMap<>();
    for (Inventory.Item item : inventory.items()) {
      if (item.creation() != null && Kinds.isPod(item.type()) && item.isLive()) {
        item.owner().ifPresent(owner -> families
            .computeIfAbsent(owner.uid() + " " + Roles.of(item.object()), _ -> new ArrayList<>()).add(item));
      }
    }
    return families.values().stream().flatMap(pods -> surplus(pods).stream()).findFirst();
  }

  private Optional<Outcome.Broken> surplus(List<Inventory.Item> pods) {
    Inventory.Item pod = pods.getFirst();
    Inventory.Item owner = inventory.find(pod.owner().orElseThrow().uid()).filter(Inventory.Item::isLive).orElse(null);
    List<String> path = owner == null ? null : ReplicaCounts.path(world, owner.type()).orElse(null);
    OptionalLong count = owner == null || path == null ? OptionalLong.empty() : ReplicaCounts.of(owner.object(), path);
    if (count.isEmpty()) {
      return Optional.empty();
    }
    world.notes().judged(BuiltinCheck.DUPLICATE_CHILDREN);
    return Optional.of(count.getAsLong()).filter(most -> pods.size() > most)
        .map(most -> new Violation(BuiltinCheck.DUPLICATE_CHILDREN,
            "at most " + Phrases.counted(most, "Pod") + " of " + owner + ", once settled",
            Integer.toString(pods.size()),
            pod.type(), other -> Kinds.isLive(pod.type(), other) && Roles.of(other).equals(Roles.of(pod.object())))
            .atTheEnd("the controller makes more Pods than the count, or never removes those that it has too many.",
                "count the Pods in every reconcile, and delete the surplus."));
  }
}
