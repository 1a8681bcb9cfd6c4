package dev.kubesim.samples;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.function.Consumer;

/** Tells of each ConfigMap that is first seen, gets other data, or goes. */
public record ConfigMapChanges(Consumer<ConfigMap> listener) implements ResourceEventHandler<ConfigMap> {
  @Override
  public void onAdd(ConfigMap added) {
    listener.accept(added);
  }

  @Override
  public void onUpdate(ConfigMap before, ConfigMap after) {
    if (!before.getData().equals(after.getData())) {
      listener.accept(after);
    }
  }

  @Override
  public void onDelete(ConfigMap gone, boolean finalStateUnknown) {
    listener.accept(gone);
  }
}
