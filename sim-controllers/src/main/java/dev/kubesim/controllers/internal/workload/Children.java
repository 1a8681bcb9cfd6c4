package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Reconcile;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The objects of one kind that workloads control, or could adopt. */
public final class Children {
  // A reconcile reads all of an owner's children and takes no virtual time, so one for each change would be quadratic.
  // An owner of many gathers changes instead, as Kubernetes' does while it is busy.
  private static final int FEW = 20;
  private static final Duration PAUSE_PER_CHILD = Duration.ofMillis(1).dividedBy(2);

  private final Informer owners;
  private final Informer children;
  private final Index ownersByNamespace;
  private final Index byClaim;

  public Children(Informer owners, Informer children) {
    this.owners = owners;
    this.children = children;
    this.ownersByNamespace = owners.store().index(owner -> List.of(Metadata.namespace(owner)));
    this.byClaim = children.store().index(child -> List.of(claim(child, WorkloadSpecs.controllerUid(child))));
  }

  /** Has each change to a child enqueue the owners that it concerns: its controller, or whichever could adopt it. */
  public void enqueueOwnersOn(Controller<ObjectKey> controller) {
    enqueueOwnersOn(controller, Duration.ZERO);
  }

  /** As {@link #enqueueOwnersOn(Controller)}, for a controller that always gathers changes for {@code batch}. */
  public void enqueueOwnersOn(Controller<ObjectKey> controller, Duration batch) {
    Map<ObjectKey, Integer> counts = new HashMap<>();
    BiConsumer<ObjectKey, Integer> changed = (owner, by) -> {
      Integer count =
          by == 0 ? counts.get(owner) : counts.merge(owner, by, (old, more) -> old + more == 0 ? null : old + more);
      Duration pause = count != null && count > FEW ? batch.plus(PAUSE_PER_CHILD.multipliedBy(count)) : batch;
      if (pause.isZero()) {
        controller.enqueue(owner);
      } else {
        controller.enqueueWithin(owner, pause);
      }
    };
    children.store().onChange(change -> {
      JsonObject before = change.before();
      JsonObject after = change.after();
      Optional.ofNullable(before).flatMap(this::controllerOf).ifPresent(owner -> changed.accept(owner, -1));
      Optional.ofNullable(after).flatMap(this::controllerOf).ifPresent(owner -> changed.accept(owner, 1));
      if (after != null && Metadata.controller(after).isEmpty() && (before == null
          || Metadata.controller(before).isPresent() || !Metadata.labels(before).equals(Metadata.labels(after)))) {
        ownersByNamespace.get(Metadata.namespace(after)).stream()
            .filter(owner -> WorkloadSpecs.selector(owner).matches(Metadata.labels(after))).map(ObjectKey::of)
            .forEach(owner -> changed.accept(owner, 0));
      }
    });
  }

  /** The key of {@code child}'s controller, if that is of the owners' kind. */
  public Optional<ObjectKey> controllerOf(JsonObject child) {
    return Metadata.controller(child).filter(owner -> owner.kind().equals(owners.type().kind()))
        .map(owner -> new ObjectKey(Metadata.namespace(child), owner.name()));
  }

  public List<JsonObject> controlledBy(JsonObject owner) {
    return byClaim.get(claim(owner, Metadata.uid(owner)));
  }

  /** What {@code owner} controls, and then whatever in its namespace nothing controls. */
  public List<JsonObject> candidates(JsonObject owner) {
    List<JsonObject> orphans = byClaim.get(claim(owner, ""));
    return orphans.isEmpty()
        ? controlledBy(owner)
        : Stream.concat(controlledBy(owner).stream(), orphans.stream()).toList();
  }

  /** Adopts and releases by the subject's selector. Gives what the subject then controls, or fails the reconcile. */
  public void claim(Reconcile reconcile, Consumer<List<JsonObject>> then) {
    claim(reconcile, child -> true, child -> true, then);
  }

  /**
   * As {@link #claim(Reconcile, Consumer)}.
   *
   * @param considered a child that fails this is left as it is, and left out
   * @param belongs a child that fails this is treated as if the selector did not match it
   */
  public void claim(Reconcile reconcile, Predicate<JsonObject> considered, Predicate<JsonObject> belongs,
      Consumer<List<JsonObject>> then) {
    reconcile.cacheRead(children);
    LabelSelector selector = WorkloadSpecs.selector(reconcile.subject());
    new Adoption(reconcile, owners.type(), children.type()).settle(
        candidates(reconcile.subject()).stream().filter(considered).toList(),
        child -> selector.matches(Metadata.labels(child)) && belongs.test(child), then);
  }

  private static String claim(JsonObject object, String controllerUid) {
    return Metadata.namespace(object) + "/" + controllerUid;
  }
}
