package dev.kubesim.engine.internal.guest;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.trace.Work;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the Java Operator SDK is patched to call. The types involved are not public, hence the reflection. */
public final class OperatorSdkHooks {
  private OperatorSdkHooks() {}

  /** A standby's processor only notes its events, and goes through them once it leads. */
  public static void receiving(Object processor, @Nullable Object event) {
    if (Objects.equals(Fields.read(processor, "running"), true)) {
      boolean deleted = Fields.read(event, "action") instanceof Enum<?> action && action.name().equals("DELETED");
      queue(processor, Fields.read(event, "relatedCustomResource"), !deleted);
    }
  }

  public static void submitting(Object processor, @Nullable Object state) {
    queue(processor, Fields.read(state, "id"), true);
  }

  private static void queue(Object processor, @Nullable Object id, boolean wanted) {
    Object dispatcher = Fields.read(processor, "reconciliationDispatcher");
    if (dispatcher != null && Fields.read(id, "name") instanceof String name) {
      ObjectKey key = new ObjectKey(Fields.read(id, "namespace") instanceof String namespace ? namespace : "", name);
      Fabric8Hooks.probe().ifPresent(probe -> probe.queued(dispatcher, key, wanted));
    }
  }

  public static void dispatching(Object dispatcher, @Nullable Object scope) {
    if (Fields.read(scope, "resource") instanceof HasMetadata resource) {
      Fabric8Hooks.probe().ifPresent(probe -> probe.reconcileStarted(dispatcher, new Work.Subject(resource.getKind(),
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
