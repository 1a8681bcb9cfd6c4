package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.model.EventTypes;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Who owns whom, as far as the caches know. It says which objects may need work, and is never the last word. */
final class Graph {
  private final Manager manager;
  private final Map<GroupKind, Informer> informers = new LinkedHashMap<>();
  private final Map<String, Set<Id>> dependentsByOwnerUid = new HashMap<>();
  private Consumer<Id> suspects = id -> {};

  /** Names an object of any kind. */
  record Id(GroupKind kind, ObjectKey key) {}

  Graph(Manager manager) {
    this.manager = manager;
  }

  void onSuspect(Consumer<Id> listener) {
    suspects = listener;
  }

  /** Watches a kind that is served now. Events are left out, as in Kubernetes. */
  void monitor(ResourceType type) {
    GroupKind kind = GroupKind.of(type);
    Informer existing = informers.get(kind);
    if (existing != null) {
      existing.servedAs(type);
    } else if (!EventTypes.include(type)) {
      Informer informer = manager.informer(type, Informer.Options.DEFAULT.asOptional());
      informers.put(kind, informer);
      informer.store().onChange(change -> changed(new Id(kind, change.key()), change));
      informer.whenSynced(() -> kindArrived(kind));
    }
  }

  Optional<Informer> informer(GroupKind kind) {
    return Optional.ofNullable(informers.get(kind));
  }

  /** The type that a kind has, or last had. */
  Optional<ResourceType> type(GroupKind kind) {
    return informer(kind).map(Informer::type);
  }

  List<ResourceType> types() {
    return informers.values().stream().map(Informer::type).toList();
  }

  @Nullable
  JsonObject get(Id id) {
    Informer informer = informers.get(id.kind());
    return informer == null ? null : informer.store().get(id.key());
  }

  /** Where the owner that {@code dependent} names would be. Empty if its kind is unknown, or cannot own this one. */
  Optional<Id> locate(OwnerReference owner, JsonObject dependent) {
    GroupKind kind = GroupKind.of(owner);
    String namespace = Metadata.namespace(dependent);
    return type(kind).filter(type -> !type.namespaced() || !namespace.isEmpty())
        .map(type -> new Id(kind, new ObjectKey(type.namespaced() ? namespace : "", owner.name())));
  }

  Optional<JsonObject> cachedOwner(OwnerReference owner, JsonObject dependent) {
    return locate(owner, dependent).map(this::get).filter(found -> Metadata.uid(found).equals(owner.uid()));
  }

  List<Id> dependents(String ownerUid) {
    Set<Id> dependents = dependentsByOwnerUid.get(ownerUid);
    return dependents == null ? List.of() : List.copyOf(dependents);
  }

  private void changed(Id id, Change change) {
    JsonObject before = change.before();
    JsonObject after = change.after();
    List<OwnerReference> had = before == null ? List.of() : Metadata.owners(before);
    List<OwnerReference> has = after == null ? List.of() : Metadata.owners(after);
    if (!had.equals(has)) {
      had.forEach(owner -> unlink(id, owner, change.object()));
      has.forEach(owner -> dependentsByOwnerUid.computeIfAbsent(owner.uid(), uid -> new LinkedHashSet<>()).add(id));
    }
    if (after == null || Cascade.FOREGROUND.isUnderWay(after)) {
      dependents(Metadata.uid(change.object())).forEach(suspects);
    }
    if (after != null && (Cascade.anyUnderWay(after) || !has.stream().allMatch(owner -> isHeldBy(owner, after)))) {
      suspects.accept(id);
    }
  }

  private void unlink(Id id, OwnerReference owner, JsonObject dependent) {
    dependentsByOwnerUid.computeIfPresent(owner.uid(), (uid, dependents) -> {
      dependents.remove(id);
      return dependents.isEmpty() ? null : dependents;
    });
    if (cachedOwner(owner, dependent).filter(Cascade::anyUnderWay).isPresent()) {
      locate(owner, dependent).ifPresent(suspects);
    }
  }

  /** Whether the caches show that owner, and it is not waiting for its dependents to go. */
  boolean isHeldBy(OwnerReference owner, JsonObject dependent) {
    return cachedOwner(owner, dependent).filter(found -> !Cascade.FOREGROUND.isUnderWay(found)).isPresent();
  }

  /** References to a kind that was unknown can be judged at last. */
  private void kindArrived(GroupKind kind) {
    informers.forEach((dependentKind, informer) -> {
      for (JsonObject object : informer.objects()) {
        if (Metadata.owners(object).stream()
            .anyMatch(owner -> GroupKind.of(owner).equals(kind) && !isHeldBy(owner, object))) {
          suspects.accept(new Id(dependentKind, ObjectKey.of(object)));
        }
      }
    });
  }
}
