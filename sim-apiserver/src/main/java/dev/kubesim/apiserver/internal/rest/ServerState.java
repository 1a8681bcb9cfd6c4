package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.fields.FieldManager;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.kinds.StandardObjects;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.registry.Registry;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.registry.Strategy;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.internal.webhook.Attributes;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.Scheduler;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All the state of one server. */
public final class ServerState {
  private final Scheduler scheduler;
  private final Choices uids;
  private final Choices backdatedUids;
  private final Choices suffixes;
  private final Choices allocations;
  private final Choices timeouts;
  private final ObjectStore store = new ObjectStore();
  private final Registry registry = new Registry(BuiltinResources.REGISTRY);
  private final Choices reviews;
  private final Webhooks hooks = new Webhooks();
  private final Conversions conversions;
  private @Nullable Inquiry inquiry;
  private boolean isBackdated;
  private boolean admitsAccounts;
  private long stampedSecond = Long.MIN_VALUE;
  private String stamp = "";

  public ServerState(Scheduler scheduler, Choices choices) {
    this.scheduler = scheduler;
    uids = choices.stream("uid");
    backdatedUids = choices.stream("backdatedUid");
    suffixes = choices.stream("generateName");
    allocations = choices.stream("allocation");
    timeouts = choices.stream("watchTimeout");
    reviews = choices.stream("review");
    conversions = new Conversions(this);
    StandardObjects.seed(store);
  }

  public ObjectStore store() {
    return store;
  }

  public Registry registry() {
    return registry;
  }

  public Webhooks hooks() {
    return hooks;
  }

  public void admitAccounts() {
    admitsAccounts = true;
  }

  boolean admitsAccounts() {
    return admitsAccounts;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  Choices timeouts() {
    return timeouts;
  }

  /** Runs an attempt of a request. With no inquiry it runs an observer, who cannot wait for a webhook. */
  <T> T within(@Nullable Inquiry given, Supplier<T> action) {
    Inquiry outer = inquiry;
    inquiry = given;
    try {
      return action.get();
    } finally {
      inquiry = outer;
    }
  }

  /** Makes a write as it would have been made at an earlier time. It takes no UID from any other. */
  <T> T backdated(String time, Supplier<T> write) {
    isBackdated = true;
    try {
      return within(new Inquiry(time), write);
    } finally {
      isBackdated = false;
    }
  }

  /** Reads with no effect on the run, from the cache of conversions where a webhook would be needed. */
  public <T> T observe(Supplier<T> reading) {
    return within(null, reading);
  }

  Inquiry inquiry() {
    return Objects.requireNonNull(inquiry);
  }

  /** Works out an answer in a request's first attempt, and repeats it in the others. */
  JsonObject once(Object question, Supplier<JsonObject> answer) {
    Supplier<JsonObject> kept = inquiry().reply(question);
    JsonObject result = (kept == null ? answer : kept).get();
    inquiry().keep(question, () -> result);
    return result;
  }

  /** Whether the call's writes reach storage. */
  boolean stores(Call call) {
    return !call.dryRun() && !inquiry().isRehearsing();
  }

  Conversions conversions() {
    return conversions;
  }

  public boolean awaitsConversion(Runnable reading) {
    return conversions.isBehindFor(reading);
  }

  /** When the present request arrived, to the second. */
  String now() {
    return inquiry == null ? time() : inquiry.time();
  }

  String time() {
    Instant now = scheduler.instant();
    if (now.getEpochSecond() != stampedSecond) {
      stampedSecond = now.getEpochSecond();
      stamp = Times.seconds(now);
    }
    return stamp;
  }

  String newUid() {
    Choices stream = isBackdated ? backdatedUids : uids;
    return uid(inquiry().draw(stream, Choices::nextLong), inquiry().draw(stream, Choices::nextLong));
  }

  /** Of the present request. */
  boolean hasDrawnOnlyUids() {
    return inquiry().hasDrawnOnlyFrom(uids);
  }

  String newReviewUid() {
    return uid(reviews.nextLong(), reviews.nextLong());
  }

  private static String uid(long high, long low) {
    return new UUID((high & ~0xf000L) | 0x4000L, (low >>> 2) | Long.MIN_VALUE).toString();
  }

  private int draw(Choices stream, int bound) {
    return (int) (inquiry().draw(stream, choices -> choices.below(bound)) % bound);
  }

  String newName(String prefix) {
    return NameRules.generate(prefix, bound -> draw(suffixes, bound));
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
    JsonObject converted =
        conversions.convert(object, wanted.type(), inquiry).orElseGet(() -> wanted.strategy().convertFrom(object));
    try {
      return wanted.codec().decodeConverted(converted.with("apiVersion", apiVersion));
    } catch (DecodeException e) {
      throw ApiFailure.unclassified("cannot convert to " + apiVersion + ": " + e.getMessage());
    }
  }

  /** The write with its objects in another version. */
  Attributes convert(Attributes write, ResourceType version) {
    if (write.isView() || version.equals(write.type())) {
      return write;
    }
    Resource wanted = registry.require(version);
    JsonObject object = write.object();
    JsonObject old = write.old();
    return write.withObjects(object == null ? null : convert(object, wanted),
        old == null ? null : convert(old, wanted));
  }

  /** Has a webhook convert many objects in one call, ahead of their being converted one by one. */
  void expectToConvert(Collection<JsonObject> objects, Resource wanted) {
    if (inquiry != null && wanted.isCustom()) {
      conversions.require(objects, wanted.type(), inquiry);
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

  WriteContext context(Consumer<String> warnings) {
    return new WriteContext() {
      @Override
      public Collection<JsonObject> stored(String group, String plural) {
        return store.objects(group, plural).values();
      }

      @Override
      public @Nullable JsonObject stored(String group, String plural, ObjectKey key) {
        return store.objects(group, plural).get(key);
      }

      @Override
      public int drawAllocation(int bound) {
        return draw(allocations, bound);
      }

      @Override
      public String now() {
        return ServerState.this.now();
      }

      @Override
      public void warn(String warning) {
        warnings.accept(warning);
      }
    };
  }
}
