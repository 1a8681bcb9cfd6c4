package dev.kubesim.controllers.internal.builtin;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Holds controllers back until there is something for them to do, so that a run pays only for those that it uses. A
 * controller learns nothing from this but when to start: it then lists and watches through its own connection.
 */
final class LazyStarts implements Cancellable {
  private final ApiServer server;
  private final Map<String, List<Waiting>> byPlural = new HashMap<>();
  private final Cancellable subscription;

  /** An object of {@code type} that passes {@code test} is work for a controller, or else its removal is. */
  record Alarm(ResourceType type, Predicate<JsonObject> test, boolean onRemoval) {}

  private record Waiting(Alarm alarm, Runnable start) {}

  LazyStarts(ApiServer server) {
    this.server = server;
    this.subscription = server.eventBacklog().onRevision(this::revised);
  }

  /** Runs {@code start} once: now if there are no alarms or one rings already, or else inside the write that does. */
  void add(List<Alarm> alarms, Runnable start) {
    if (alarms.isEmpty()
        || alarms.stream().anyMatch(it -> !it.onRemoval() && server.objects(it.type()).stream().anyMatch(it.test()))) {
      start.run();
      return;
    }
    for (Alarm alarm : alarms) {
      byPlural.computeIfAbsent(alarm.type().plural(), unused -> new ArrayList<>()).add(new Waiting(alarm, start));
    }
  }

  private void revised(Revision revision) {
    List<Waiting> candidates = byPlural.get(revision.type().plural());
    boolean removed = revision.after() == null;
    JsonObject object = removed ? revision.before() : revision.after();
    if (candidates == null || candidates.isEmpty() || object == null) {
      return;
    }
    List<Runnable> woken = new ArrayList<>(0);
    for (Waiting candidate : candidates) {
      Alarm alarm = candidate.alarm();
      if (alarm.onRemoval() == removed && alarm.type().sameResource(revision.type()) && alarm.test().test(object)
          && !woken.contains(candidate.start())) {
        woken.add(candidate.start());
      }
    }
    for (Runnable start : woken) {
      byPlural.values().forEach(waiting -> waiting.removeIf(it -> it.start().equals(start)));
      start.run();
    }
  }

  @Override
  public void cancel() {
    subscription.cancel();
  }
}
