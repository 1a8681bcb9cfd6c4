package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.fields.FieldManager;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.registry.Registry;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.registry.Strategy;
import dev.kubesim.apiserver.internal.registry.Surroundings;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.store.Store;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.Scheduler;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All the state of one server. */
public final class Cluster {
  /** No vowels and no digits that look like them, so that a generated name spells nothing. */
  private static final String SUFFIX_LETTERS = "bcdfghjklmnpqrstvwxz2456789";

  private final Scheduler scheduler;
  private final Choices uids;
  private final Choices suffixes;
  private final Choices allocations;
  private final Choices timeouts;
  private final Store store = new Store();
  private final Registry registry = new Registry(BuiltinResources.REGISTRY);
  private final Webhooks hooks = new Webhooks(store);
  private long stampedSecond = Long.MIN_VALUE;
  private String stamp = "";

  public Cluster(Scheduler scheduler, Choices choices) {
    this.scheduler = scheduler;
    uids = choices.stream("uid");
    suffixes = choices.stream("generateName");
    allocations = choices.stream("allocation");
    timeouts = choices.stream("watchTimeout");
  }

  public Store store() {
    return store;
  }

  public Registry registry() {
    return registry;
  }

  public Webhooks hooks() {
    return hooks;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  Choices timeouts() {
    return timeouts;
  }

  String now() {
    Instant now = scheduler.instant();
    if (now.getEpochSecond() != stampedSecond) {
      stampedSecond = now.getEpochSecond();
      stamp = Times.seconds(now);
    }
    return stamp;
  }

  String newUid() {
    return new UUID((uids.nextLong() & ~0xf000L) | 0x4000L, (uids.nextLong() >>> 2) | Long.MIN_VALUE).toString();
  }

  String newName(String prefix) {
    StringBuilder name = new StringBuilder(prefix.substring(0, Math.min(prefix.length(), 58)));
    for (int i = 0; i < 5; i++) {
      name.append(SUFFIX_LETTERS.charAt(suffixes.below(SUFFIX_LETTERS.length())));
    }
    return name.toString();
  }

  public List<JsonObject> objects(Resource resource) {
    return store.objects(resource.storage()).values().stream().map(stored -> convert(stored, resource)).toList();
  }

  public @Nullable JsonObject read(Resource resource, ObjectKey key) {
    JsonObject stored = store.get(resource.storage(), key);
    return stored == null ? null : convert(stored, resource);
  }

  JsonObject require(Resource resource, ObjectKey key) {
    JsonObject object = read(resource, key);
    if (object == null) {
      throw ApiFailure.notFound(resource.type(), key.name());
    }
    return object;
  }

  /** The object in the version of {@code wanted}. */
  JsonObject convert(JsonObject object, Resource wanted) {
    String apiVersion = wanted.codec().empty().text("apiVersion");
    if (object.text("apiVersion").equals(apiVersion)) {
      return object;
    }
    JsonObject converted = hooks.convert(object, wanted.type()).orElseGet(() -> wanted.strategy().convertFrom(object));
    try {
      return wanted.codec().decodeConverted(converted.with("apiVersion", apiVersion));
    } catch (DecodeException e) {
      throw ApiFailure.unclassified("cannot convert to " + apiVersion + ": " + e.getMessage());
    }
  }

  /** Stores a status that the server has worked out itself, and records it as the manager. */
  void putOwnStatus(Resource resource, JsonObject before, JsonObject after) {
    Codec codec = resource.codec();
    store.put(resource.type(),
        new FieldManager(codec.schema(), codec.empty(), Strategy.SPEC, "status", "kube-apiserver", now()).update(before,
            after));
  }

  /** The object as it will read back from storage, where the stored version's defaults apply. */
  JsonObject toStorage(JsonObject object, Resource resource) {
    if (resource.type().equals(resource.storage())) {
      return object;
    }
    Resource storage = registry.require(resource.storage());
    return storage.codec().decode(convert(object, storage), JsonObject.EMPTY, new Trail());
  }

  Surroundings surroundings(Consumer<String> warnings) {
    return new Surroundings() {
      @Override
      public Collection<JsonObject> stored(String group, String plural) {
        return store.objects(group, plural).values();
      }

      @Override
      public @Nullable JsonObject stored(String group, String plural, ObjectKey key) {
        return store.objects(group, plural).get(key);
      }

      @Override
      public Choices allocations() {
        return allocations;
      }

      @Override
      public String now() {
        return Cluster.this.now();
      }

      @Override
      public void warn(String warning) {
        warnings.accept(warning);
      }
    };
  }
}
