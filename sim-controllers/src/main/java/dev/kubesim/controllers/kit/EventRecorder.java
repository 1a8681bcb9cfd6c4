package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Records Events as client-go does: outside any reconcile, counting repeats, combining many with one reason, and
 * dropping a flood about one object. An Event that cannot be written is lost.
 */
public final class EventRecorder {
  private static final ResourceType EVENTS = new ResourceType("", "v1", "Event", "events", true);
  private static final int OBJECTS_REMEMBERED = 4096;
  private static final int BURST = 25;
  private static final int MOST_SIMILAR = 10;
  private static final Duration SIMILAR_WITHIN = Duration.ofMinutes(10);
  private static final Duration REFILL = Duration.ofMinutes(5);
  /** Leaves room in a 253-character name for the suffix. */
  private static final int LONGEST_PREFIX = 236;

  private final Manager manager;
  private final String component;
  private final Map<String, History> byUid = new LinkedHashMap<>();
  private final boolean hasSource;
  private final JsonObject source;
  private long lastSuffix;

  private record History(TokenBucket allowance, Map<String, Recorded> byText, Map<String, Similar> byReason) {}

  /** The latest different messages with one reason. */
  private record Similar(Set<String> messages, long latestNanos) {}

  private record Recorded(ObjectKey key, int count) {}

  public EventRecorder(Manager manager, String component) {
    this(manager, component, true);
  }

  private EventRecorder(Manager manager, String component, boolean hasSource) {
    this.manager = manager;
    this.component = component;
    this.hasSource = hasSource;
    this.source = hasSource ? JsonObject.EMPTY.with("component", component) : JsonObject.EMPTY;
  }

  /** Names its component only in {@code reportingComponent}, as users of {@code events.k8s.io} do. */
  public static EventRecorder withoutSource(Manager manager, String component) {
    return new EventRecorder(manager, component, false);
  }

  /** Records an Event of the type {@code Normal} about the object. */
  public void normal(JsonObject object, String reason, String message) {
    emit(object, "Normal", reason, message);
  }

  /** Records an Event of the type {@code Warning} about the object. */
  public void warning(JsonObject object, String reason, String message) {
    emit(object, "Warning", reason, message);
  }

  private void emit(JsonObject object, String type, String reason, String message) {
    History history = historyOf(Metadata.uid(object));
    if (!history.allowance().tryTake(manager.elapsedNanos())) {
      return;
    }
    String now = Timestamps.format(manager.instant());
    boolean combined = hasSource && isOneOfMany(history, reason, message);
    String text = combined ? reason : reason + ": " + message;
    Recorded earlier = history.byText().get(text);
    int count = earlier == null ? 1 : earlier.count() + 1;
    JsonObject repeat = JsonObject.EMPTY.with("count", count).with("lastTimestamp", now)
        .with("message", combined ? "(combined from similar events): " + message : message);
    if (earlier != null) {
      history.byText().put(text, new Recorded(earlier.key(), count));
      manager.client().send(ApiRequest.patch(Requests.path(EVENTS, earlier.key()), ApiRequest.STRATEGIC_PATCH, repeat),
          reply -> {});
      return;
    }
    JsonObject event = JsonObject.builder().putAll(repeat).put("firstTimestamp", now).put("type", type)
        .put("reason", reason).put("reportingComponent", combined ? "" : component).put("source", source)
        .put("involvedObject", Requests.referenceTo(object)).put("apiVersion", "v1").put("kind", "Event").build();
    create(object, event, key -> history.byText().put(text, new Recorded(key, 1)));
  }

  private boolean isOneOfMany(History history, String reason, String message) {
    long now = manager.elapsedNanos();
    Similar old = history.byReason().get(reason);
    Set<String> messages =
        old == null || now - old.latestNanos() > SIMILAR_WITHIN.toNanos() ? new LinkedHashSet<>() : old.messages();
    history.byReason().put(reason, new Similar(messages, now));
    messages.add(message);
    return messages.size() >= MOST_SIMILAR && messages.remove(messages.iterator().next());
  }

  /** Another component may have taken the name, in the same instant of virtual time. */
  private void create(JsonObject object, JsonObject event, Consumer<ObjectKey> named) {
    ObjectKey key = newKey(object);
    named.accept(key);
    manager.client().send(ApiRequest.post(EVENTS.path(key.namespace()),
        event.with("metadata", JsonObject.EMPTY.with("name", key.name()))), reply -> {
          if (reply.body().text("reason").equals("AlreadyExists")) {
            create(object, event, named);
          }
        });
  }

  private History historyOf(String uid) {
    if (byUid.size() >= OBJECTS_REMEMBERED && !byUid.containsKey(uid)) {
      byUid.remove(byUid.keySet().iterator().next());
    }
    return byUid.computeIfAbsent(uid,
        unused -> new History(new TokenBucket(BURST, REFILL), new HashMap<>(), new HashMap<>()));
  }

  private ObjectKey newKey(JsonObject object) {
    // The suffix is the time in nanoseconds, but virtual time stands still within a callback.
    lastSuffix = Math.max(lastSuffix + 1, Duration.between(Instant.EPOCH, manager.instant()).toNanos());
    String name = Metadata.name(object);
    String namespace = Metadata.namespace(object);
    return new ObjectKey(namespace.isEmpty() ? "default" : namespace,
        name.substring(0, Math.min(name.length(), LONGEST_PREFIX)) + "." + Long.toHexString(lastSuffix));
  }
}
