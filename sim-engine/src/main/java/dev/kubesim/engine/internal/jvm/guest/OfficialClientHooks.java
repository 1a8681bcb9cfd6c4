package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.jvm.Probe;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What the official Kubernetes Java client is patched to call. Reflection keeps it off kubesim's own class path. */
public final class OfficialClientHooks {
  /** Set on an informer's own threads, whose looks at its store are no part of a controller's work. */
  private static final ThreadLocal<Boolean> FILLS_A_STORE = ThreadLocal.withInitial(() -> false);

  private OfficialClientHooks() {}

  public static void filling(Object informer, @Nullable Object unused) {
    FILLS_A_STORE.set(true);
  }

  public static void listing(Object reflector, @Nullable Object unused) {
    FILLS_A_STORE.set(true);
    Object store = PrivateFields.read(PrivateFields.read(reflector, "store"), "knownObjects");
    // A store or a source of the application's own may leave objects out, or add some, by design.
    if (store != null && isTheClients(store) && isTheClients(PrivateFields.read(reflector, "listerWatcher"))
        && PrivateFields.read(reflector, "isActive") instanceof AtomicBoolean active) {
      Fabric8Hooks.probe().ifPresent(probe -> probe.listing(store, new OfficialStore(active)));
    }
  }

  private static boolean isTheClients(@Nullable Object part) {
    return part != null && part.getClass().getName().startsWith("io.kubernetes.client.informer.");
  }

  public static void stored(Object store, Object item) {
    OfficialStore.Change change = OfficialStore.Change.of(item, false);
    Fabric8Hooks.probe().ifPresent(probe -> probe.stored(store, change, change.resourceVersion()));
  }

  public static void removed(Object store, Object item) {
    OfficialStore.Change change = OfficialStore.Change.of(item, true);
    Fabric8Hooks.probe().ifPresent(probe -> probe.stored(store, change, change.resourceVersion()));
  }

  public static void reading(Object store, @Nullable Object unused) {
    if (!FILLS_A_STORE.get()) {
      Fabric8Hooks.reading(store, null);
    }
  }

  public static void queueing(Object queue, @Nullable Object request) {
    keyOf(request).ifPresent(key -> Fabric8Hooks.probe().ifPresent(probe -> probe.queued(queue, key, true)));
  }

  /** Stands in for a controller's call of its reconciler. */
  public static @Nullable Object reconcile(Object controller, Object reconciler, Object request) throws Throwable {
    Object queue = Objects.requireNonNullElse(PrivateFields.read(controller, "workQueue"), controller);
    keyOf(request).ifPresent(key -> Fabric8Hooks.probe().ifPresent(probe -> {
      probe.reconcileStarted(queue, OfficialStore.subjectOf(key, probe.informers()));
      probe.libraries().reconciling(String.valueOf(PrivateFields.read(controller, "name")));
    }));
    ClassLoader loader = controller.getClass().getClassLoader();
    String types = "io.kubernetes.client.extended.controller.reconciler.";
    Throwable error = null;
    try {
      return loader.loadClass(types + "Reconciler").getMethod("reconcile", loader.loadClass(types + "Request"))
          .invoke(reconciler, request);
    } catch (InvocationTargetException e) {
      error = e.getTargetException();
      throw error;
    } finally {
      // Asked anew, since this also runs while a dead process is unwound.
      Probe alive = Fabric8Hooks.probe().orElse(null);
      if (alive != null) {
        alive.reconcileEnded(error);
      }
    }
  }

  private static Optional<ObjectKey> keyOf(@Nullable Object request) {
    return PrivateFields.read(request, "name") instanceof String name
        ? Optional
            .of(new ObjectKey(PrivateFields.read(request, "namespace") instanceof String given ? given : "", name))
        : Optional.empty();
  }
}
