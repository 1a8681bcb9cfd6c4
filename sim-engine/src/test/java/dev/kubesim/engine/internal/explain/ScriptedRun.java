package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.runtime.EventLoop;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a trace by hand, an event at a time, for a process that reconciles the Site "blog". */
final class ScriptedRun {
  static final ResourceType SITE = new ResourceType("example.com", "v1", "Site", "sites", true);
  static final ResourceType MAP = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
  static final ResourceType SECRET = new ResourceType("", "v1", "Secret", "secrets", true);

  private final EventLoop loop = new EventLoop();
  private final Trace trace = new Trace(loop);
  private final Map<String, JsonObject> stored = new HashMap<>();
  private final Actor actor;
  private long version;
  private int reconciles;

  ScriptedRun(String process) {
    actor = new Actor("operator", process, 1, true, 1);
    add(new Event.Started(actor));
  }

  Trace trace() {
    return trace;
  }

  private <T extends Event> T add(T event) {
    loop.runFor(Duration.ofMillis(1));
    trace.add(event);
    return event;
  }

  private Revision store(ResourceType type, String name, String fields) {
    JsonObject object = Json.parseObject(fields.replace('\'', '"')).with("kind", type.kind()).with("metadata",
        JsonObject.EMPTY.with("name", name).with("namespace", "default").with("uid", type.kind() + name)
            .with("resourceVersion", Long.toString(++version)));
    return new Revision(version, type, stored.put(type.kind() + name, object), object);
  }

  Revision step(ResourceType type, String name, String fields) {
    Revision revision = store(type, name, fields);
    add(new Event.Stepped("applies " + type.kind() + " " + name, List.of(revision)));
    return revision;
  }

  void hold(ResourceType type) {
    add(new Event.Stepped("holds the " + type.kind() + " watch", List.of()));
    trace.noteHoldup(Optional.empty(), type.kind(), version + 1);
  }

  void watch(ResourceType type, String selector) {
    ApiRequest request = ApiRequest.get(type.path("default") + "?watch=true&labelSelector=" + selector);
    add(new Event.Served(new Work(actor, 0, null, Work.Cause.OUTSIDE, loop.elapsedNanos(), null), loop.elapsedNanos(),
        request.method(), request.uri(), RequestTarget.of(request), 200, "", List.of(), 0, "", request.body()));
  }

  void deliver(Revision revision) {
    add(new Event.Delivered(actor, new WatchEvent(WatchEvent.Type.MODIFIED, revision.object())));
  }

  /** Delivers a revision of the Site, and begins a reconcile of it. */
  Work reconcile(Revision site) {
    deliver(site);
    Work work = new Work(actor, ++reconciles,
        new Work.Subject("Site", ObjectKey.of(site.object()), Metadata.uid(site.object()), site.number()),
        Work.Cause.OUTSIDE, loop.elapsedNanos(), null);
    add(new Event.ReconcileStarted(work));
    return work;
  }

  void read(Work work, ResourceType type, long cached) {
    add(new Event.CacheRead(work, new Work.Read(type, loop.elapsedNanos(), cached, version)));
  }

  Event.Served write(Work work, ResourceType type, String name, String fields) {
    Revision revision = store(type, name, fields);
    return served(work, type, name, revision.object(), 200, "", List.of(revision));
  }

  void refuse(Work work, ResourceType type, String name, String fields, int code, String message) {
    served(work, type, name, Json.parseObject(fields.replace('\'', '"')), code, message, List.of());
  }

  private Event.Served served(Work work, ResourceType type, String name, JsonObject body, int code, String refusal,
      List<Revision> revisions) {
    ApiRequest request = ApiRequest.put(type.path("default") + "/" + name, body);
    return add(new Event.Served(work, loop.elapsedNanos(), request.method(), request.uri(), RequestTarget.of(request),
        code, refusal, revisions, 0, "Blog.java:7", request.body()));
  }

  void end(Work work, String error) {
    add(new Event.ReconcileEnded(work, error));
  }

  Account account(Witness witness) {
    return Account.of(trace, witness, text -> text.replace("correct horse battery staple", "***"), Object::equals);
  }
}
