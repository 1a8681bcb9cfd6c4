package dev.kubesim.engine.internal.jvm.guest;

import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.util.LookupCache;
import dev.kubesim.agent.internal.SimProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets the mappers that an application makes for itself share their deserialisers of fabric8's models. A Pod template
 * in a resource's spec leads to well over a hundred classes, which Jackson would introspect again in every process.
 * Only mappers with the same {@link MapperSettings} share, and the application's own classes are never shared.
 */
public final class JacksonHooks {
  private static final List<String> MODELS =
      List.of("io.fabric8.kubernetes.api.model.", "io.fabric8.openshift.api.model.");
  private static final int MOST_KEPT = 128;

  private static final List<Built> KEPT = new ArrayList<>();
  private static @Nullable Building building;

  /** A model's deserialiser, and all that building it leaves in a cache that was empty. */
  private record Built(JavaType type, MapperSettings settings, Object deserialiser, Map<JavaType, Object> cached) {}

  private record Building(DeserializationContext context, List<JavaType> reached) {}

  private JacksonHooks() {}

  /** Leaves the mapper's cache as building would. Null if the mapper is to build its own. */
  public static @Nullable Object deserialiser(Object context, Object factory, Object type) throws IOException {
    if (building != null && building.context().equals(context)) {
      building.reached().add((JavaType) type);
      return null;
    }
    if (!isModel((JavaType) type) || SimProcess.current().isEmpty()
        || !(context instanceof DefaultDeserializationContext.Impl own)) {
      return null;
    }
    LookupCache<JavaType, Object> cache = cacheOf(own);
    MapperSettings settings = MapperSettings.of(own.getConfig(), factory).orElse(null);
    if (cache == null || settings == null) {
      return null;
    }
    Built built = built((JavaType) type, settings, own);
    // What the mapper has cached, perhaps under earlier settings, it would use.
    if (built.cached().keySet().stream().anyMatch(part -> isModel(part) && cache.get(part) != null)) {
      return null;
    }
    built.cached().forEach(cache::putIfAbsent);
    return built.deserialiser();
  }

  private static boolean isModel(JavaType type) {
    return MODELS.stream().anyMatch(type.getRawClass().getName()::startsWith) && type.getBindings().isEmpty()
        && !type.hasHandlers();
  }

  private static Built built(JavaType type, MapperSettings settings, DefaultDeserializationContext own)
      throws IOException {
    for (Built built : KEPT) {
      if (built.type().equals(type) && built.settings().equals(settings)) {
        return built;
      }
    }
    Building fresh = new Building(own.copy().createDummyInstance(own.getConfig()), new ArrayList<>());
    building = fresh;
    Object deserialiser;
    try {
      deserialiser = fresh.context().findNonContextualValueDeserializer(type);
    } finally {
      building = null;
    }
    LookupCache<JavaType, Object> cache = cacheOf(fresh.context());
    Map<JavaType, Object> cached = new LinkedHashMap<>();
    for (JavaType part : fresh.reached()) {
      if (cache != null && cache.get(part) != null) {
        cached.put(part, cache.get(part));
      }
    }
    if (KEPT.size() == MOST_KEPT) {
      KEPT.removeFirst();
    }
    KEPT.add(new Built(type, settings, deserialiser, cached));
    return KEPT.getLast();
  }

  @SuppressWarnings("unchecked") // It has had this type since Jackson 2.12.
  private static @Nullable LookupCache<JavaType, Object> cacheOf(DeserializationContext context) {
    Object cache = PrivateFields.read(PrivateFields.read(context, "_cache"), "_cachedDeserializers");
    return cache instanceof LookupCache<?, ?> known ? (LookupCache<JavaType, Object>) known : null;
  }
}
