package dev.kubesim.controllers.internal.kit;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Caches of the kinds that a controller seldom needs. Each is filled when a reconcile first asks for it. */
public final class LazyCaches {
  private final Map<ResourceType, Store> stores = new HashMap<>();
  private final Consumer<Change> listener;

  /** {@code listener} hears of every change in each of them. */
  public LazyCaches(Consumer<Change> listener) {
    this.listener = listener;
  }

  /** Runs {@code then} once {@link #get} can give each of {@code types}. */
  public void read(Reconcile reconcile, List<ResourceType> types, Runnable then) {
    if (types.isEmpty()) {
      then.run();
      return;
    }
    reconcile.read(types.get(0), store -> {
      if (stores.put(types.get(0), store) == null) {
        store.onChange(listener);
      }
      read(reconcile, types.subList(1, types.size()), then);
    });
  }

  public boolean has(List<ResourceType> types) {
    return stores.keySet().containsAll(types);
  }

  public Store get(ResourceType type) {
    return Objects.requireNonNull(stores.get(type), type.kind());
  }
}
