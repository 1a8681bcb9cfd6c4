package dev.kubesim.engine.internal.guest;

import dev.kubesim.engine.internal.trace.Work;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the Java Operator SDK is patched to call. The types involved are not public, hence the reflection. */
public final class OperatorSdkHooks {
  private OperatorSdkHooks() {}

  public static void dispatching(Object dispatcher, @Nullable Object scope) {
    if (Fields.read(scope, "resource") instanceof HasMetadata resource) {
      Fabric8Hooks.probe().ifPresent(probe -> probe.reconcileStarted(new Work.Subject(resource.getKind(),
          Fabric8Hooks.key(resource), String.valueOf(resource.getMetadata().getUid()),
          Fabric8Hooks.resourceVersion(resource))));
    }
  }

  /** The SDK finds children through an index of its own, and so never touches the store if it knows of none. */
  public static void findingChildren(Object eventSource, @Nullable Object primary) {
    if (Fields.read(Fields.read(eventSource, "cache"), "sources") instanceof Map<?, ?> informers) {
      for (Object informer : informers.values()) {
        Object store = Fields.read(informer, "cache");
        if (store != null) {
          Fabric8Hooks.reading(store, null);
        }
      }
    }
  }

  public static void dispatched(@Nullable Object outcome) {
    Throwable error = Fields.read(outcome, "runtimeException") instanceof Throwable thrown ? thrown : null;
    Fabric8Hooks.probe().ifPresent(probe -> probe.reconcileEnded(error));
  }
}
