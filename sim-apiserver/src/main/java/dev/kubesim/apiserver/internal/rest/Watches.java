package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.internal.syntax.Uri;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The open watches. Events wait in one queue until the request that caused them is done, so a receiver may send
 * requests of its own, and every stream still sees every change once and in order.
 */
final class Watches {
  private static final Duration BOOKMARK_PERIOD = Duration.ofMinutes(1);
  private static final Duration SHORTEST_DEFAULT_TIMEOUT = Duration.ofMinutes(30);

  private final ServerState cluster;
  private final Lists lists;
  private final Map<String, Set<Watch>> openByPlural = new HashMap<>();
  private final Queue<Runnable> pending = new ArrayDeque<>();
  private boolean delivering;

  Watches(ServerState cluster, Lists lists) {
    this.cluster = cluster;
    this.lists = lists;
    cluster.store().onRevision(revision -> on(revision.type()).forEach(watch -> watch.offer(revision)));
  }

  /** A copy, since a watch may close while it is gone through. */
  private List<Watch> on(ResourceType type) {
    Set<Watch> open = openByPlural.get(type.plural());
    if (open == null) {
      return List.of();
    }
    List<Watch> watches = new ArrayList<>(open);
    watches.removeIf(watch -> !watch.isOn(type));
    return watches;
  }

  void deliver() {
    if (delivering) {
      return;
    }
    delivering = true;
    try {
      while (!pending.isEmpty()) {
        pending.remove().run();
      }
    } finally {
      delivering = false;
    }
  }

  /** Ends the watches on a resource, after the events that they are owed. */
  void closeAll(ResourceType type) {
    on(type).forEach(Watch::close);
  }

  Cancellable open(Call call, UnaryOperator<JsonObject> form, Receiver receiver) {
    RequestTarget target = call.target();
    ObjectFilter selection = ObjectFilter.of(call);
    checkOptions(target);
    long seconds = call.number("timeoutSeconds").orElse(0);
    boolean streamsList = Uri.flag(target.query(), "sendInitialEvents");
    String asked = target.parameter("resourceVersion");
    long version = streamsList ? lists.reachedVersion(asked) : Lists.parseVersion(asked);
    ObjectStore store = cluster.store();
    ResourceType storage = call.resource().storage();
    Watch watch = new Watch(selection, form, receiver, Uri.flag(target.query(), "allowWatchBookmarks"),
        streamsList || version == 0 ? store.version() : version);
    watch.peers().add(watch);
    watch.queue(receiver::onWatchOpened);
    watch.startTimers(seconds > 0
        ? Duration.ofSeconds(seconds)
        : cluster.timeouts().between(SHORTEST_DEFAULT_TIMEOUT, SHORTEST_DEFAULT_TIMEOUT.multipliedBy(2)));
    if (streamsList || (version == 0 && !target.query().containsKey("sendInitialEvents"))) {
      ObjectStore.within(store.objects(storage), selection.namespace()).values()
          .forEach(object -> watch.offer(new Revision(Long.MAX_VALUE, storage, null, object)));
      if (streamsList) {
        watch.bookmark(true);
      }
    } else if (watch.start < store.oldestVersion(storage)) {
      watch.fail(ApiFailure.of(410, "Expired",
          "too old resource version: " + version + " (" + store.oldestVersion(storage) + ")"));
    } else {
      store.since(storage, watch.start).forEach(watch::offer);
    }
    return watch;
  }

  private static void checkOptions(RequestTarget target) {
    ValidatedField match = ValidatedField.root(JsonObject.EMPTY, null).at("resourceVersionMatch");
    String given = target.parameter("resourceVersionMatch");
    if (target.query().containsKey("sendInitialEvents") && !given.equals("NotOlderThan")) {
      match.forbidden("sendInitialEvents requires setting resourceVersionMatch to NotOlderThan");
    } else if (!target.query().containsKey("sendInitialEvents") && !given.isEmpty()) {
      match.forbidden("resourceVersionMatch is forbidden for watch unless sendInitialEvents is provided");
    }
    if (!given.isEmpty()) {
      match.holding(given).oneOf("NotOlderThan");
    }
    match.refuseIfInvalid("meta.k8s.io", "ListOptions", "");
  }

  private final class Watch implements Cancellable {
    private final ObjectFilter selection;
    private final Resource resource;
    private final UnaryOperator<JsonObject> form;
    private final Receiver receiver;
    private final boolean takesBookmarks;
    private final long start;
    /** Changes that wait for a conversion webhook, and bookmarks that wait behind them. */
    private final Queue<Runnable> backlog = new ArrayDeque<>();
    private Inquiry inquiry = new Inquiry("");
    private Cancellable timeout = () -> {};
    private Cancellable nextBookmark = () -> {};
    private boolean closed;
    private boolean cancelled;

    Watch(ObjectFilter selection, UnaryOperator<JsonObject> form, Receiver receiver, boolean takesBookmarks,
        long start) {
      this.selection = selection;
      this.resource = selection.resource();
      this.form = form;
      this.receiver = receiver;
      this.takesBookmarks = takesBookmarks;
      this.start = start;
    }

    Set<Watch> peers() {
      return openByPlural.computeIfAbsent(resource.storage().plural(), unused -> new LinkedHashSet<>());
    }

    boolean isOn(ResourceType type) {
      return resource.storage().sameResource(type);
    }

    void startTimers(Duration life) {
      timeout = cluster.scheduler().schedule(life, () -> {
        bookmark(false);
        close();
        deliver();
      });
      if (takesBookmarks) {
        scheduleBookmark();
      }
    }

    private void scheduleBookmark() {
      nextBookmark = cluster.scheduler().schedule(BOOKMARK_PERIOD, () -> {
        scheduleBookmark();
        bookmark(false);
        deliver();
      });
    }

    void bookmark(boolean endsInitialEvents) {
      long version = cluster.store().version();
      inTurn(() -> bookmark(endsInitialEvents, version));
    }

    private void bookmark(boolean endsInitialEvents, long version) {
      if (takesBookmarks && (endsInitialEvents || version > start)) {
        JsonObject mark = ObjectStore.at(resource.codec().empty(), version);
        emit(WatchEvent.Type.BOOKMARK, endsInitialEvents
            ? mark.withPath(Json.of("true"), "metadata", "annotations", "k8s.io/initial-events-end")
            : mark);
      }
    }

    void offer(Revision revision) {
      if (revision.number() <= start) {
        return;
      }
      if (!resource.isCustom() || (backlog.isEmpty() && !cluster.conversions().callsWebhook(resource.type()))) {
        show(revision);
      } else if (selection.namespace().isEmpty()
          || selection.namespace().equals(Metadata.namespace(revision.object()))) {
        inTurn(() -> {
          cluster.expectToConvert(Stream.of(revision.before(), revision.after()).filter(Objects::nonNull).toList(),
              resource);
          show(revision);
        });
      }
    }

    private void inTurn(Runnable sending) {
      backlog.add(sending);
      if (backlog.size() == 1) {
        workOffBacklog();
      }
    }

    private void workOffBacklog() {
      try {
        while (!backlog.isEmpty() && !closed) {
          cluster.within(inquiry, () -> {
            backlog.element().run();
            return backlog.remove();
          });
          inquiry = new Inquiry("");
        }
      } catch (Inquiry.Unanswered unanswered) {
        unanswered.ask(cluster.hooks().client(), unused -> {
          workOffBacklog();
          deliver();
        });
      }
    }

    /** An object that enters the selection is added, and one that leaves it is deleted, as it last matched. */
    private void show(Revision revision) {
      try {
        JsonObject before = revision.before() == null ? null : cluster.convert(revision.before(), resource);
        JsonObject after = revision.after() == null ? null : cluster.convert(revision.after(), resource);
        if (after != null && selection.matches(after)) {
          emit(before != null && selection.matches(before) ? WatchEvent.Type.MODIFIED : WatchEvent.Type.ADDED, after);
        } else if (before != null && selection.matches(before)) {
          emit(WatchEvent.Type.DELETED, ObjectStore.at(before, revision.number()));
        }
      } catch (ApiFailure unconvertible) {
        fail(unconvertible);
      }
    }

    private void emit(WatchEvent.Type type, JsonObject object) {
      queue(() -> receiver.onEvent(new WatchEvent(type, form.apply(object))));
    }

    void fail(ApiFailure failure) {
      queue(() -> receiver.onEvent(new WatchEvent(WatchEvent.Type.ERROR, failure.toStatus())));
      close();
    }

    void queue(Runnable delivery) {
      if (!closed) {
        pending.add(() -> {
          if (!cancelled) {
            delivery.run();
          }
        });
      }
    }

    void close() {
      queue(receiver::onWatchClosed);
      closed = true;
      peers().remove(this);
      timeout.cancel();
      nextBookmark.cancel();
    }

    @Override
    public void cancel() {
      cancelled = true;
      closed = true;
      close();
    }
  }
}
