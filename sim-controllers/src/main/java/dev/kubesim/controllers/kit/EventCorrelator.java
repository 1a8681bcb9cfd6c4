package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.model.EventTypes;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Turns one component's occurrences into writes of Events. It counts repeats, combines many with one reason, and drops
 * a flood about one object. It has no clock, so it may be given them late.
 */
final class EventCorrelator {
  private static final int OBJECTS_REMEMBERED = 4096;
  private static final int BURST = 25;
  private static final int MOST_SIMILAR = 10;
  private static final Duration SIMILAR_WITHIN = Duration.ofMinutes(10);
  private static final Duration REFILL = Duration.ofMinutes(5);
  /** Leaves room in a 253-character name for the suffix. */
  private static final int LONGEST_PREFIX = 236;

  private final String component;
  private final Map<String, History> byUid = new LinkedHashMap<>();
  private final boolean hasSource;
  private final JsonObject source;
  private long lastSuffix;

  /** {@code subject} is an {@code ObjectReference}. */
  record Occurrence(JsonObject subject, String type, String reason, String message, Instant time, long elapsedNanos) {
    /** The key of its Event, without the suffix. */
    ObjectKey stem() {
      String name = subject.text("name");
      String namespace = subject.text("namespace");
      return new ObjectKey(namespace.isEmpty() ? "default" : namespace,
          name.substring(0, Math.min(name.length(), LONGEST_PREFIX)));
    }
  }

  private record History(TokenBucket allowance, Map<String, Recorded> byText, Map<String, Similar> byReason) {}

  /** The latest different messages with one reason. */
  private record Similar(Set<String> messages, long latestNanos) {}

  private record Recorded(ObjectKey key, int count) {}

  EventCorrelator(String component, boolean hasSource) {
    this.component = component;
    this.hasSource = hasSource;
    this.source = hasSource ? JsonObject.EMPTY.with("component", component) : JsonObject.EMPTY;
  }

  void record(Occurrence it, BiConsumer<ApiRequest, Consumer<Reply>> server) {
    History history = historyOf(it.subject().text("uid"));
    if (!history.allowance().tryTake(it.elapsedNanos())) {
      return;
    }
    String now = Timestamps.format(it.time());
    boolean combined = hasSource && isOneOfMany(history, it);
    String text = combined ? it.reason() : it.reason() + ": " + it.message();
    Recorded earlier = history.byText().get(text);
    int count = earlier == null ? 1 : earlier.count() + 1;
    JsonObject repeat = JsonObject.EMPTY.with("count", count).with("lastTimestamp", now)
        .with("message", combined ? "(combined from similar events): " + it.message() : it.message());
    if (earlier != null) {
      history.byText().put(text, new Recorded(earlier.key(), count));
      server.accept(ApiRequest.patch(Requests.path(EventTypes.CORE, earlier.key()), ApiRequest.STRATEGIC_PATCH, repeat),
          reply -> {});
      return;
    }
    JsonObject event = JsonObject.builder().putAll(repeat).put("firstTimestamp", now).put("type", it.type())
        .put("reason", it.reason()).put("reportingComponent", combined ? "" : component).put("source", source)
        .put("involvedObject", it.subject()).put("apiVersion", "v1").put("kind", "Event").build();
    create(it, event, server, key -> history.byText().put(text, new Recorded(key, 1)));
  }

  private static boolean isOneOfMany(History history, Occurrence it) {
    Similar old = history.byReason().get(it.reason());
    Set<String> messages = old == null || it.elapsedNanos() - old.latestNanos() > SIMILAR_WITHIN.toNanos()
        ? new LinkedHashSet<>()
        : old.messages();
    history.byReason().put(it.reason(), new Similar(messages, it.elapsedNanos()));
    messages.add(it.message());
    return messages.size() >= MOST_SIMILAR && messages.remove(messages.iterator().next());
  }

  /** Another component may have taken the name, in the same instant of virtual time. */
  private void create(Occurrence it, JsonObject event, BiConsumer<ApiRequest, Consumer<Reply>> server,
      Consumer<ObjectKey> named) {
    // The suffix is the time in nanoseconds, but virtual time stands still within a callback.
    lastSuffix = Math.max(lastSuffix + 1, Duration.between(Instant.EPOCH, it.time()).toNanos());
    ObjectKey stem = it.stem();
    ObjectKey key = new ObjectKey(stem.namespace(), stem.name() + "." + Long.toHexString(lastSuffix));
    named.accept(key);
    server.accept(
        ApiRequest.post(EventTypes.CORE.path(key.namespace()),
            event.with("metadata", JsonObject.EMPTY.with("name", key.name()))),
        reply -> {
          if (reply.body().text("reason").equals("AlreadyExists")) {
            create(it, event, server, named);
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
}
