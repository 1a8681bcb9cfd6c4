package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.jvm.Probe;
import dev.kubesim.engine.internal.trace.Library;
import dev.kubesim.engine.internal.trace.Work;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.config.ControllerConfiguration;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.EventHandler;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the Java Operator SDK is patched to call. The types involved are not public, hence the reflection. */
public final class OperatorSdkHooks {
  private static final String RELEASE = release();

  private OperatorSdkHooks() {}

  /** A standby's processor only notes its events, and goes through them once it leads. */
  public static void receiving(Object processor, @Nullable Object event) {
    if (Objects.equals(PrivateFields.read(processor, "running"), true)) {
      boolean deleted =
          PrivateFields.read(event, "action") instanceof Enum<?> action && action.name().equals("DELETED");
      queue(processor, PrivateFields.read(event, "relatedCustomResource"), !deleted);
    }
  }

  public static void submitting(Object processor, @Nullable Object state) {
    queue(processor, PrivateFields.read(state, "id"), true);
    if (PrivateFields.read(state, "id") instanceof ResourceID id && processor instanceof EventHandler handler) {
      Fabric8Hooks.probe().ifPresent(probe -> probe.libraries().canRequeue(
          nameOf(PrivateFields.read(processor, "controllerConfiguration")),
          new ObjectKey(id.getNamespace().orElse(""), id.getName()), () -> handler.handleEvent(new Event(id))));
    }
  }

  private static String nameOf(@Nullable Object configuration) {
    return configuration instanceof ControllerConfiguration<?> known ? known.getName() : "";
  }

  public static void awaitingResync(Object processor, @Nullable Object resource) {
    if (PrivateFields.read(processor, "controllerConfiguration") instanceof ControllerConfiguration<?> configuration
        && resource instanceof HasMetadata object) {
      configuration.maxReconciliationInterval().ifPresent(interval -> Fabric8Hooks.probe()
          .ifPresent(probe -> probe.libraries().resyncsAfter(Fabric8Hooks.key(object), interval)));
    }
  }

  private static void queue(Object processor, @Nullable Object id, boolean wanted) {
    Object dispatcher = PrivateFields.read(processor, "reconciliationDispatcher");
    if (dispatcher != null && PrivateFields.read(id, "name") instanceof String name) {
      ObjectKey key =
          new ObjectKey(PrivateFields.read(id, "namespace") instanceof String namespace ? namespace : "", name);
      Fabric8Hooks.probe().ifPresent(probe -> probe.queued(dispatcher, key, wanted));
    }
  }

  public static void dispatching(Object dispatcher, @Nullable Object scope) {
    if (PrivateFields.read(scope, "resource") instanceof HasMetadata resource) {
      Fabric8Hooks.probe().ifPresent(probe -> probe.reconcileStarted(dispatcher, new Work.Subject(resource.getKind(),
          Fabric8Hooks.key(resource), String.valueOf(resource.getMetadata().getUid()),
          Fabric8Hooks.resourceVersion(resource))));
      Fabric8Hooks.probe().map(Probe::libraries).ifPresent(libraries -> {
        libraries
            .reconciling(nameOf(PrivateFields.read(PrivateFields.read(dispatcher, "controller"), "configuration")));
        libraries.uses(Library.OPERATOR_SDK, RELEASE);
      });
    }
  }

  public static void reconcilerThrew(Object error) {
    Fabric8Hooks.probe().ifPresent(probe -> probe.libraries().reconcilerThrew((Throwable) error));
  }

  /** The constant is read by reflection, or javac would put in the release that kubesim was built with. */
  private static String release() {
    try {
      Field release =
          Class.forName(ControllerConfiguration.class.getPackageName() + ".Versions").getDeclaredField("JOSDK");
      release.setAccessible(true);
      return String.valueOf(release.get(null));
    } catch (ReflectiveOperationException e) {
      return "";
    }
  }

  /** The SDK finds children through an index of its own, and so never touches the store if it knows of none. */
  public static void findingChildren(Object eventSource, @Nullable Object primary) {
    if (PrivateFields.read(PrivateFields.read(eventSource, "cache"), "sources") instanceof Map<?, ?> informers) {
      for (Object informer : informers.values()) {
        Object store = PrivateFields.read(informer, "cache");
        if (store != null) {
          Fabric8Hooks.reading(store, null);
        }
      }
    }
  }

  public static void foundOwnWrite(@Nullable Object found) {
    if (found instanceof Optional<?> result && result.orElse(null) instanceof HasMetadata object) {
      Fabric8Hooks.probe().ifPresent(probe -> probe.sawOwnWrite(String.valueOf(object.getMetadata().getUid()),
          Fabric8Hooks.resourceVersion(object)));
    }
  }

  public static void dispatched(@Nullable Object outcome) {
    Throwable error = PrivateFields.read(outcome, "runtimeException") instanceof Throwable thrown ? thrown : null;
    Fabric8Hooks.probe().ifPresent(probe -> probe.reconcileEnded(probe.libraries().failure(error)));
  }
}
