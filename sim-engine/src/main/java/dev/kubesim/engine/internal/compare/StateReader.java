package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Works out a {@link ClusterState} from a run's trace. It reads only when asked, so other runs pay nothing. */
public final class StateReader {
  private static final int INVALID = 422;
  private static final int DEEPEST_OWNER = 10;

  private record Stored(ResourceType type, JsonObject object) {}

  /** {@code subject} is a UID, or empty where no reconcile can be seen. */
  private record Writes(String subject, String plural, String namespace) {}

  private final Trace trace;
  private final Predicate<Actor> isUsers;
  private final Intentions intentions = new Intentions();
  private final Map<String, Stored> stored = new LinkedHashMap<>();
  /** By UID, whether each was first written for a resource. */
  private final Map<String, Boolean> written = new HashMap<>();
  private final Set<String> gone = new HashSet<>();
  private final Set<String> made = new HashSet<>();
  private final Set<String> altered = new HashSet<>();
  private final Set<String> reconciled = new HashSet<>();
  private final Map<String, String> errors = new HashMap<>();
  private final Map<Writes, String> refusals = new LinkedHashMap<>();
  private final Set<String> told = new HashSet<>();
  private final Map<String, String> intruders = new HashMap<>();
  private final Set<String> reads = new HashSet<>();
  private int podDeletions;
  private int changes;
  private int read;

  public StateReader(Trace trace, Predicate<Actor> isUsers) {
    this.trace = trace;
    this.isUsers = isUsers;
  }

  /** The state now, less the objects that {@code isOwn} says the controllers run as. */
  public ClusterState state(Predicate<JsonObject> isOwn) {
    catchUp();
    SortedMap<String, Child> children = new TreeMap<>();
    List<ResourceState> resources = new ArrayList<>();
    List<ClusterState.PodState> pods = new ArrayList<>();
    List<ClusterState.Garbage> garbage = new ArrayList<>();
    stored.forEach((uid, it) -> {
      if (!Kinds.isLive(it.type(), it.object()) || isOwn.test(it.object())) {
        return;
      }
      List<String> chain = ownersFrom(uid);
      Optional<ResourceId> owner = chain.stream().flatMap(link -> intentions.idOf(link).stream()).findFirst();
      if (intentions.idOf(uid).isPresent()) {
        resources.add(resource(uid, it));
        return;
      }
      if (written.containsKey(uid) || it.type().kind().equals("PersistentVolumeClaim")) {
        addChild(it, owner, written.getOrDefault(uid, true), children);
      }
      if (written.containsKey(uid) && isGarbage(it)) {
        garbage.add(new ClusterState.Garbage(owner));
      }
      if (Kinds.isPod(it.type()) && chain.stream().anyMatch(written::containsKey)
          && it.object().object("spec").text("restartPolicy").equals("Always")) {
        pods.add(pod(it.object(), owner));
      }
    });
    return new ClusterState(children, resources, pods, podDeletions, garbage, Set.copyOf(reads));
  }

  private boolean isGarbage(Stored it) {
    List<OwnerReference> owners = Metadata.owners(it.object());
    return it.type().namespaced() && !owners.isEmpty()
        && owners.stream().allMatch(owner -> gone.contains(owner.uid()));
  }

  /** What is to be compared with a fresh install; {@code previous} is the state before the latest step. */
  public FreshQuestion question(ResourceId target, Optional<ClusterState> previous) {
    catchUp();
    List<Install> earlier = intentions.earlier(target);
    return new FreshQuestion(target, intentions.now(target), earlier, intentions.borrowed(target, earlier),
        intentions.editedFields(target), intentions.touched(), intentions.hadSiblings(target),
        intentions.wentBack(target), intentions.lost(), previous);
  }

  /** How many steps have changed something so far. */
  public int changes() {
    catchUp();
    return changes;
  }

  private void addChild(Stored it, Optional<ResourceId> owner, boolean forResource, Map<String, Child> into) {
    JsonObject object = it.object();
    String prefix = object.object("metadata").text("generateName");
    String name = it.type().kind() + "." + it.type().group() + " " + Metadata.namespace(object) + "/"
        + (prefix.isEmpty() ? Metadata.name(object) : prefix + "* of " + owner.map(ResourceId::toString).orElse(""));
    Child first = into.get(name);
    into.put(name, first == null
        ? new Child(it.type(), object, owner, made.contains(Metadata.uid(object)),
            altered.contains(Metadata.uid(object)), forResource || owner.isPresent(), 1,
            FlatFields.ofContent(object))
        : new Child(first.type(), first.object(), owner, first.isMade(), first.isAltered(), first.forResource(),
            first.copies() + 1,
            first.fields()));
  }

  private static ClusterState.PodState pod(JsonObject pod, Optional<ResourceId> owner) {
    JsonObject status = pod.object("status");
    boolean ready = status.array("conditions").objects().stream()
        .anyMatch(condition -> condition.text("type").equals("Ready") && condition.text("status").equals("True"));
    String waiting = status.array("containerStatuses").objects().stream()
        .map(container -> container.object("state").object("waiting").text("reason")).filter(it -> !it.isEmpty())
        .findFirst().orElse(status.text("phase"));
    return new ClusterState.PodState(ObjectKey.of(pod), Metadata.labels(pod), owner, ready, waiting);
  }

  private ResourceState resource(String uid, Stored it) {
    String refusal = "";
    for (Map.Entry<Writes, String> refused : refusals.entrySet()) {
      Writes writes = refused.getKey();
      if (writes.subject().equals(uid) || writes.subject().isEmpty()) {
        refusal = refused.getValue();
      }
    }
    ResourceId id = ResourceId.of(it.type(), it.object());
    return new ResourceState(id, it.object(), reconciled.contains(uid), errors.getOrDefault(uid, ""), refusal,
        told.contains(uid) || told.contains(id.type().kind() + " " + id.key().name()), intruders.getOrDefault(uid, ""));
  }

  /** This UID, its owner's, and so on. */
  private List<String> ownersFrom(String uid) {
    List<String> chain = new ArrayList<>(List.of(uid));
    for (Stored link = stored.get(uid); link != null && chain.size() < DEEPEST_OWNER;) {
      JsonObject object = link.object();
      Optional<OwnerReference> owner =
          Metadata.controller(object).or(() -> Metadata.owners(object).stream().findFirst());
      owner.ifPresent(it -> chain.add(it.uid()));
      link = owner.isPresent() ? stored.get(owner.get().uid()) : null;
    }
    return chain;
  }

  private void catchUp() {
    for (; read < trace.entries().size(); read++) {
      Event event = trace.entries().get(read).event();
      if (event instanceof Event.Stepped && !event.revisions().isEmpty()) {
        intentions.note(event.revisions(), trace.isSetUp(read));
        refusals.clear();
        changes++;
        event.revisions().forEach(revision -> altered.add(Metadata.uid(revision.object())));
        forgetWarnings(event.revisions());
      } else if (event instanceof Event.Served served && served.target().isPresent()) {
        noteRequest(served, served.target().get());
      } else if (event instanceof Event.CacheRead look && isUsers.test(look.work().actor())) {
        reads.add(look.read().type().plural() + "/");
      } else if (event instanceof Event.ReconcileEnded end && isUsers.test(end.work().actor())) {
        String uid = subjectOf(end.work());
        reconciled.add(uid);
        errors.put(uid, end.error());
      }
      event.revisions().forEach(this::store);
    }
  }

  /** What was said of an earlier spec explains nothing about this one. */
  private void forgetWarnings(List<Revision> revisions) {
    for (Revision revision : revisions) {
      told.remove(Metadata.uid(revision.object()));
      told.remove(revision.type().kind() + " " + Metadata.name(revision.object()));
    }
  }

  private void store(Revision revision) {
    String uid = Metadata.uid(revision.object());
    if (revision.after() == null) {
      stored.remove(uid);
      gone.add(uid);
      intentions.noteGone(uid);
    } else if (!Kinds.isBackground(revision.type())) {
      stored.put(uid, new Stored(revision.type(), revision.object()));
    }
  }

  private static String subjectOf(Work work) {
    return work.subject().map(Work.Subject::uid).orElse("");
  }

  private void noteRequest(Event.Served served, RequestTarget target) {
    Work work = served.work();
    boolean users = isUsers.test(work.actor());
    if (served.method().equals("GET")) {
      if (users) {
        reads.add(target.plural());
        if (work.subject().isPresent() || work.followsARead()) {
          reads.add(target.plural() + "/" + target.name());
        }
      }
      return;
    }
    // A workload whose Pods the server refuses serves nobody, though the write that made it was accepted.
    if (users ? !Kinds.isBackground(target) : target.plural().equals("pods") && served.method().equals("POST")) {
      Writes writes = new Writes(users ? subjectOf(work) : "", target.plural(), target.namespace());
      if (served.refusal().isEmpty()) {
        refusals.remove(writes);
      } else if (served.code() == INVALID && served.refusal().contains(" is invalid: ")) {
        refusals.put(writes, served.refusal());
      }
    }
    if (users) {
      served.revisions().forEach(revision -> noteWrite(work, target, revision));
    }
  }

  private void noteWrite(Work work, RequestTarget target, Revision revision) {
    JsonObject object = revision.object();
    String uid = Metadata.uid(object);
    if (revision.type().kind().equals("Event")) {
      JsonObject about = object.object(object.has("regarding") ? "regarding" : "involvedObject");
      if (object.text("type").equals("Warning")
          || ResourceState.COMPLAINT.matcher(object.text("reason") + object.text("message")).find()) {
        told.add(about.text("kind") + " " + about.text("name"));
      }
    } else if (uid.equals(subjectOf(work))) {
      if (work.hasFailed()) {
        told.add(uid);
      }
    } else if (target.verb() == RequestTarget.Verb.DELETE || target.verb() == RequestTarget.Verb.DELETE_COLLECTION) {
      podDeletions += Kinds.isPod(revision.type()) && Kinds.isLive(revision.type(), revision.before()) ? 1 : 0;
      noteIntruder(work, revision);
    } else if (revision.before() == null || (target.subresource().isEmpty() && !Kinds.isPod(revision.type()))) {
      written.putIfAbsent(uid, work.subject().isPresent() || work.followsARead());
      if (revision.before() == null) {
        made.add(uid);
      }
    }
  }

  private void noteIntruder(Work work, Revision deletion) {
    intentions.idOf(subjectOf(work)).ifPresent(subject -> {
      for (String link : ownersFrom(Metadata.uid(deletion.object()))) {
        if (!link.equals(Metadata.uid(deletion.object()))
            && intentions.idOf(link).filter(subject::isSiblingOf).isPresent()) {
          intruders.put(link,
              "a reconcile of " + subject + " deleted " + ResourceId.of(deletion.type(), deletion.object()));
        }
      }
    });
  }
}
