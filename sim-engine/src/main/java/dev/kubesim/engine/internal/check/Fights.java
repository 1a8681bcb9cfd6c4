package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** No two controllers keep undoing each other's change to one field. */
public final class Fights implements Consumer<Trace.Entry> {
  /** Stale caches and retries undo a change once or twice, but not this often between two steps. */
  private static final int ROUNDS = 12;

  private record Field(String uid, String path) {}

  private record Write(String controller, @Nullable List<String> values) {}

  private static final class Duel {
    final Deque<Write> lastTwo = new ArrayDeque<>();
    int reversals;
  }

  private final World world;
  private final Set<String> edited = new HashSet<>();
  private final Map<String, Set<String>> editors = new HashMap<>();
  private final Map<Field, Duel> duels = new HashMap<>();

  public Fights(World world) {
    this.world = world;
  }

  @Override
  public void accept(Trace.Entry entry) {
    if (entry.event() instanceof Event.Stepped) {
      duels.clear();
    } else if (entry.event() instanceof Event.Served served) {
      for (Revision revision : served.revisions()) {
        if (revision.before() != null && revision.after() != null && !Kinds.isBackground(revision.type())) {
          note(served, revision.type(), revision.before(), revision.after());
        }
      }
    }
  }

  private void note(Event.Served served, ResourceType type, JsonObject before, JsonObject after) {
    String uid = Metadata.uid(after);
    String controller = served.work().actor().controller();
    if (world.actors().isUsers(served.work().actor())) {
      edited.add(uid);
    }
    if (!edited.contains(uid)) {
      return;
    }
    Set<String> all = editors.computeIfAbsent(uid, _ -> new HashSet<>());
    all.add(controller);
    if (all.size() < 2) {
      return;
    }
    world.notes().judged(BuiltinCheck.FIELD_FIGHT);
    Map<String, List<String>> values = FieldPaths.of(List.of(after));
    for (String path : FieldPaths.changed(before, after)) {
      Duel duel = duels.computeIfAbsent(new Field(uid, path), _ -> new Duel());
      Write write = new Write(controller, values.get(path));
      boolean reverses = duel.lastTwo.size() == 2 && duel.lastTwo.getFirst().equals(write)
          && !duel.lastTwo.getLast().controller().equals(controller);
      duel.reversals = reverses ? duel.reversals + 1 : 0;
      if (duel.reversals >= ROUNDS) {
        Write other = duel.lastTwo.getLast();
        world.breaks(Violation.about(BuiltinCheck.FIELD_FIGHT, type, after,
            "one controller to decide " + path.substring(1) + " of " + type.kind() + " " + ObjectKey.of(after),
            controller + " and " + other.controller() + " undid each other " + ROUNDS + " times, between "
                + EndState.shown(write.values()) + " and " + EndState.shown(other.values()))
            .atTheEnd("both controllers insist on a value for the same field.",
                "leave the field out of what one of them writes."));
      } else if (reverses && world.checks(BuiltinCheck.FIELD_FIGHT)) {
        // A fight at a timer's pace would otherwise pass for a heartbeat.
        world.disturbances().disturbedFor(Duration.ZERO);
      }
      duel.lastTwo.add(write);
      if (duel.lastTwo.size() > 2) {
        duel.lastTwo.remove();
      }
    }
  }
}
