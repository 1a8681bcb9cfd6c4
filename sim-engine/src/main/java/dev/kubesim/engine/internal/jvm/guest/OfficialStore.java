package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.process.StoreView;
import dev.kubesim.engine.internal.trace.Work;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The store of one of the official client's informers. Only an object's own methods give its metadata, and they must
 * run in its process, so this keeps what they said as each object went in.
 */
final class OfficialStore implements StoreView {
  private final AtomicBoolean active;
  private final Map<ObjectKey, Held> held = new HashMap<>();
  private final Set<ObjectKey> gone = new HashSet<>();

  private record Held(Change change, CachedCopy snapshot) {}

  /** An object that goes into a store, or out of it. A transform may have taken any of its metadata away. */
  record Change(Object item, boolean removes, ObjectKey key, String uid, long resourceVersion, List<String> owners) {
    static Change of(Object item, boolean removes) {
      Object metadata;
      try {
        metadata = item.getClass().getClassLoader().loadClass("io.kubernetes.client.common.KubernetesObject")
            .getMethod("getMetadata").invoke(item);
      } catch (ReflectiveOperationException e) {
        // The marker of a missed deletion may have no object behind it.
        metadata = null;
      }
      String version = text(metadata, "resourceVersion");
      List<?> owners = PrivateFields.read(metadata, "ownerReferences") instanceof List<?> list ? list : List.of();
      return new Change(item, removes, new ObjectKey(text(metadata, "namespace"), text(metadata, "name")),
          text(metadata, "uid"), version.matches("\\d{1,18}") ? Long.parseLong(version) : 0,
          owners.stream().map(owner -> text(owner, "name")).toList());
    }

    private static String text(@Nullable Object holder, String field) {
      return PrivateFields.read(holder, field) instanceof String text ? text : "";
    }
  }

  OfficialStore(AtomicBoolean active) {
    this.active = active;
  }

  /**
   * A request has a name and no kind. Of the cached objects with that name, it is about one that no namesake owns, and
   * a custom resource before a built-in one. For an object that has gone, the subject has no version.
   */
  static Work.Subject subjectOf(ObjectKey key, List<ObservedInformer> informers) {
    Work.Subject best = new Work.Subject("object", key, key.toString(), 0);
    int bestRank = 0;
    for (ObservedInformer informer : informers) {
      if (informer.store() instanceof OfficialStore store
          && (store.held.containsKey(key) || store.gone.contains(key))) {
        Change now = store.held.containsKey(key) ? store.held.get(key).change() : null;
        String group = informer.type().group();
        boolean isCustom = group.contains(".") && !group.endsWith(".k8s.io");
        int rank = now != null && now.owners().contains(key.name()) ? 0 : (isCustom ? 3 : 1) + (now == null ? 0 : 1);
        if (rank > bestRank) {
          bestRank = rank;
          best = now == null
              ? new Work.Subject(informer.type().kind(), key, key.toString(), 0)
              : new Work.Subject(informer.type().kind(), key, now.uid(), now.resourceVersion());
        }
      }
    }
    return best;
  }

  @Override
  public void took(Object item) {
    Change change = (Change) item;
    if (change.removes()) {
      held.remove(change.key());
      gone.add(change.key());
    } else {
      // A resync stores the same object again, with whatever has been done to it since.
      held.compute(change.key(), (_, before) -> before != null && before.change().item() == change.item()
          ? before
          : new Held(change, new CachedCopy(change.item())));
    }
  }

  @Override
  public boolean wasStopped() {
    return !active.get();
  }

  @Override
  public Optional<Map<ObjectKey, Long>> contents() {
    Map<ObjectKey, Long> contents = new HashMap<>();
    held.forEach((key, one) -> contents.put(key, one.change().resourceVersion()));
    return contents.containsValue(0L) ? Optional.empty() : Optional.of(contents);
  }

  @Override
  public Map<ObjectKey, String> alterations() {
    Map<ObjectKey, String> paths = new HashMap<>();
    held.forEach((key, one) -> one.snapshot().changeIn(one.change().item()).ifPresent(path -> paths.put(key, path)));
    return paths;
  }
}
