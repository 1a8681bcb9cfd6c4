package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.Controller;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every version of each workload, and who its children are: what the replica-count invariants judge by. */
public final class WorkloadHistory implements Consumer<Trace.Entry> {
  /** One workload over its life. */
  static final class Owner {
    final WorkloadKind workload;
    final ResourceType type;
    final NavigableMap<Long, JsonObject> versions = new TreeMap<>();
    /** The objects that name it as their controller, by UID. */
    final Map<String, JsonObject> children = new LinkedHashMap<>();
    /** How many Pods were given to it by anyone but its controller. */
    int gifts;
    boolean gone;
    boolean statusUnderTest;

    Owner(WorkloadKind workload, ResourceType type) {
      this.workload = workload;
      this.type = type;
    }

    JsonObject latest() {
      return versions.lastEntry().getValue();
    }

    /** The versions that {@code work} may be acting on. */
    Collection<JsonObject> versionsFor(Work work) {
      long oldest = work.subject().filter(subject -> subject.uid().equals(Metadata.uid(latest())))
          .map(Work.Subject::resourceVersion).or(() -> work.readOf(type).map(Work.Read::resourceVersion)).orElse(0L);
      return versions.tailMap(Objects.requireNonNullElse(versions.floorKey(oldest), 0L), true).values();
    }

    Compared compared(String... fields) {
      return Compared.object(type, latest(), fields);
    }

    List<JsonObject> children(String kind) {
      return children.values().stream().filter(child -> child.text("kind").equals(kind)).toList();
    }

    @Override
    public String toString() {
      return workload.kind() + " " + ObjectKey.of(latest());
    }
  }

  private final WorldView world;
  private final Map<String, Owner> byUid = new LinkedHashMap<>();

  WorkloadHistory(WorldView world) {
    this.world = world;
  }

  Collection<Owner> all() {
    return byUid.values();
  }

  Optional<Owner> find(JsonObject workload) {
    return Optional.ofNullable(byUid.get(Metadata.uid(workload)));
  }

  Optional<Owner> ownerOf(@Nullable JsonObject child) {
    return Optional.ofNullable(child).flatMap(Metadata::controller).map(owner -> byUid.get(owner.uid()));
  }

  /** The request behind an event, if a controller under test made it in the place of the workload's own. */
  Optional<Event.Served> byControllerOf(WorkloadKind workload, Event event) {
    if (!(event instanceof Event.Served served) || !served.work().actor().underTest()
        || world.actors().runsItsOwn(workload.controller())) {
      return Optional.empty();
    }
    Controller.Program own = new Controller.Builtin(workload.controller());
    boolean ownIsUnderTest = world.scenario().controllers().stream().anyMatch(it -> it.program().equals(own));
    Controller.Program writer = world.actors().controllerOf(served.work().actor()).program();
    return Optional.of(served)
        .filter(_ -> ownIsUnderTest ? writer.equals(own) : !(writer instanceof Controller.Builtin));
  }

  @Override
  public void accept(Trace.Entry entry) {
    for (Revision revision : entry.event().revisions()) {
      String uid = Metadata.uid(revision.object());
      WorkloadKind.of(revision.type()).ifPresent(workload -> {
        Owner owner = byUid.computeIfAbsent(uid, _ -> new Owner(workload, revision.type()));
        owner.versions.put(revision.number(), revision.object());
        owner.gone = revision.after() == null;
        owner.statusUnderTest |= byControllerOf(workload, entry.event()).flatMap(Event.Served::target)
            .filter(target -> target.subresource().equals("status")).isPresent();
      });
      Optional<Owner> left = ownerOf(revision.before());
      left.ifPresent(owner -> owner.children.remove(uid));
      ownerOf(revision.after()).ifPresent(owner -> {
        owner.children.put(uid, revision.object());
        if (Kinds.isPod(revision.type()) && !left.equals(Optional.of(owner))
            && byControllerOf(owner.workload, entry.event()).isEmpty()) {
          owner.gifts++;
        }
      });
    }
  }
}
