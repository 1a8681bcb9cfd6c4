package dev.kubesim.engine.internal.guest;

import dev.kubesim.engine.internal.trace.Work;
import io.fabric8.kubernetes.api.model.HasMetadata;
import org.jspecify.annotations.Nullable;

/** What the Java Operator SDK's dispatcher is patched to call. Its types are not public, hence the reflection. */
public final class OperatorSdkHooks {
  private OperatorSdkHooks() {}

  public static void dispatching(Object dispatcher, @Nullable Object scope) {
    if (Fabric8Hooks.field(scope, "resource") instanceof HasMetadata resource) {
      Fabric8Hooks.probe().ifPresent(probe -> probe.reconcileStarted(new Work.Subject(resource.getKind(),
          Fabric8Hooks.key(resource), String.valueOf(resource.getMetadata().getUid()),
          Fabric8Hooks.resourceVersion(resource))));
    }
  }

  public static void dispatched(@Nullable Object outcome) {
    Throwable error = Fabric8Hooks.field(outcome, "runtimeException") instanceof Throwable thrown ? thrown : null;
    Fabric8Hooks.probe().ifPresent(probe -> probe.reconcileEnded(error));
  }
}
