package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.jvm.Probe;
import dev.kubesim.engine.internal.process.StoreView;
import dev.kubesim.engine.internal.trace.Library;
import dev.kubesim.fabric8.Transport;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Version;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What fabric8's classes are patched to call. */
public final class Fabric8Hooks {
  private static @Nullable Object sharedSerialization;
  private static boolean serializationIsCustomised;

  private Fabric8Hooks() {}

  static Optional<Probe> probe() {
    return SimProcess.current().filter(SimProcess::isAlive).flatMap(process -> process.attachment(Probe.class));
  }

  public static Object transport() {
    return new Transport(probe().orElseThrow(() -> new IllegalStateException("not in a live process")).connection());
  }

  public static void givenFactory(Object builder, @Nullable Object factory) {
    if (factory != null && !(factory instanceof Transport)) {
      probe().ifPresent(probe -> probe.libraries().replacesFactory(factory.getClass().getName()));
    }
  }

  /** Jackson's introspection of the model classes costs several runs' time, so processes share one warm mapper. */
  public static Object serialization(Object fresh) {
    if (serializationIsCustomised) {
      return fresh;
    }
    if (sharedSerialization == null) {
      sharedSerialization = fresh;
    }
    return sharedSerialization;
  }

  /** What one process registers must not be there for the next, so an application that does so shares nothing. */
  public static void customising(Object serialization, @Nullable Object unused) {
    serializationIsCustomised |= serialization == sharedSerialization;
  }

  public static void listing(Object reflector, @Nullable Object unused) {
    probe().ifPresent(probe -> probe.libraries().uses(Library.FABRIC8, Version.clientVersion()));
    // A release whose insides differ is simply not observed, and its checks are reported as not applicable.
    if (PrivateFields.read(PrivateFields.read(reflector, "store"), "cache") instanceof Store<?> store
        && PrivateFields.read(reflector, "stopFuture") instanceof CompletableFuture<?> stopped) {
      probe().ifPresent(probe -> probe.listing(store, new InformerStore(store, stopped, new HashMap<>())));
    }
  }

  public static void resyncing(Object store, @Nullable Object unused) {
    probe().ifPresent(probe -> probe.libraries().resyncing());
  }

  public static void handling(Object listener, @Nullable Object notification) {
    String uid =
        PrivateFields.read(notification, "newObject") instanceof HasMetadata object && object.getMetadata() != null
            ? String.valueOf(object.getMetadata().getUid())
            : "";
    probe().ifPresent(probe -> probe.libraries().handlers().calling(listener, uid));
  }

  public static void handlerThrew(Object error) {
    if (!(error instanceof KubernetesClientException)) {
      probe().ifPresent(probe -> probe.libraries().handlers().threw((Throwable) error));
    }
  }

  public static void electing(Object elector, @Nullable Object unused) {
    probe().ifPresent(probe -> probe.libraries().uses(Library.FABRIC8_ELECTOR, Version.clientVersion()));
  }

  public static void stored(Object store, @Nullable Object item) {
    if (item instanceof HasMetadata object) {
      probe().ifPresent(probe -> probe.stored(store, object, resourceVersion(object)));
    }
  }

  public static void reading(Object store, @Nullable Object unused) {
    probe().ifPresent(probe -> probe.reading(store));
  }

  static ObjectKey key(HasMetadata object) {
    String namespace = object.getMetadata().getNamespace();
    return new ObjectKey(namespace == null ? "" : namespace, String.valueOf(object.getMetadata().getName()));
  }

  /** 0 if it has none, as when a store keeps only part of each object. */
  static long resourceVersion(HasMetadata object) {
    String version = object.getMetadata() == null ? null : object.getMetadata().getResourceVersion();
    return version == null || version.isEmpty() ? 0 : Long.parseLong(version);
  }

  private record InformerStore(Store<?> store, CompletableFuture<?> stopped,
      Map<ObjectKey, CachedCopy> snapshots) implements StoreView {
    @Override
    public void took(Object item) {
      if (((HasMetadata) item).getMetadata() != null) {
        snapshots.put(key((HasMetadata) item), new CachedCopy((HasMetadata) item));
      }
    }

    @Override
    public Map<ObjectKey, String> alterations() {
      Map<ObjectKey, String> paths = new HashMap<>();
      for (Object item : store.list()) {
        ObjectKey key = key((HasMetadata) item);
        Optional.ofNullable(snapshots.get(key)).flatMap(snapshot -> snapshot.changeIn((HasMetadata) item))
            .ifPresent(path -> paths.put(key, path));
      }
      return paths;
    }

    @Override
    public boolean wasStopped() {
      return stopped.isDone() && !stopped.isCompletedExceptionally();
    }

    @Override
    public Optional<Map<ObjectKey, Long>> contents() {
      // Another kind of item store may leave objects out, or forget them, by design.
      Object items = PrivateFields.read(store, "items");
      if (items == null || !items.getClass().getName().endsWith(".BasicItemStore")) {
        return Optional.empty();
      }
      Map<ObjectKey, Long> contents = new HashMap<>();
      for (Object item : store.list()) {
        contents.put(key((HasMetadata) item), resourceVersion((HasMetadata) item));
      }
      return Optional.of(contents);
    }
  }
}
