package dev.kubesim.engine.internal.jvm.guest;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.DeserializerFactory;
import dev.kubesim.agent.internal.SimProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets the mappers that an application makes for itself share their deserialisers of fabric8's models. A Pod template
 * in a resource's spec leads to well over a hundred classes, which Jackson would introspect again in every process.
 * Only mappers with the same {@link MapperSettings} share, and the application's own classes are never shared.
 */
public final class JacksonHooks {
  private static final List<String> MODELS =
      List.of("io.fabric8.kubernetes.api.model.", "io.fabric8.openshift.api.model.");
  private static final int MOST_CACHES = 16;

  private static final List<Cache> CACHES = new ArrayList<>();
  /** No other thread runs meanwhile, since this is one-time work. */
  private static boolean isFilling;

  /** The contexts that are made from {@code context} use its deserialisers. */
  private record Cache(MapperSettings settings, DefaultDeserializationContext context) {}

  private JacksonHooks() {}

  /** Null if the mapper is to make its own. */
  public static @Nullable Object deserialiser(Object context, Object factory, Object type) throws IOException {
    if (isFilling || SimProcess.current().isEmpty() || !isModel((JavaType) type)
        || !(context instanceof DefaultDeserializationContext.Impl own)) {
      return null;
    }
    MapperSettings settings = MapperSettings.of(own.getConfig(), factory).orElse(null);
    if (settings == null) {
      return null;
    }
    isFilling = true;
    try {
      return cacheFor(settings, own).with((DeserializerFactory) factory).createDummyInstance(own.getConfig())
          .findNonContextualValueDeserializer((JavaType) type);
    } finally {
      isFilling = false;
    }
  }

  private static boolean isModel(JavaType type) {
    return type.getBindings().isEmpty() && !type.hasHandlers()
        && MODELS.stream().anyMatch(type.getRawClass().getName()::startsWith);
  }

  private static DefaultDeserializationContext cacheFor(MapperSettings settings, DefaultDeserializationContext own) {
    for (Cache cache : CACHES) {
      if (cache.settings().equals(settings)) {
        return cache.context();
      }
    }
    if (CACHES.size() == MOST_CACHES) {
      CACHES.removeFirst();
    }
    CACHES.add(new Cache(settings, own.copy()));
    return CACHES.getLast().context();
  }
}
