package dev.kubesim.engine.internal.process;

import dev.kubesim.apiserver.ObjectKey;
import java.util.Map;
import java.util.Optional;

/** An informer's store, seen from outside its process. */
public interface StoreView {
  /** Whether the application stopped the informer on purpose. */
  boolean wasStopped();

  /** The resourceVersion of each object, or empty if this store is not meant to mirror the server. */
  Optional<Map<ObjectKey, Long>> contents();

  /** The store is taking in this object. */
  default void took(Object item) {}

  /** For each object that has been changed since the store took it in, the path of a field that has. */
  default Map<ObjectKey, String> alterations() {
    return Map.of();
  }
}
