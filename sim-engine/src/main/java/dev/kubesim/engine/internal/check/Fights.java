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
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** No two controllers keep undoing each other's change to one field. */
final class Fights implements Checker {
  /** Stale caches and retries undo a change once or twice, but not this often between two steps. */
  private static final int ROUNDS = 12;

  private record Field(String uid, String path) {}

  private record Write(String controller, @Nullable List<String> values) {}

  private static final class Duel {
    final Deque<Write> lastTwo = new ArrayDeque<>();
    int reversals;
  }

  private final WorldView world;
  private final Notes notes;
  private final Set<String> edited = new HashSet<>();
  private final Map<String, Set<String>> editors = new HashMap<>();
  private final Map<Field, Duel> duels = new HashMap<>();

  Fights(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.FIELD_FIGHT).needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (entry.event() instanceof Event.Stepped) {
      duels.clear();
    } else if (entry.event() instanceof Event.Served served) {
      return Judgement.first(served.revisions(), revision -> written(served, revision));
    }
    return Judgement.HOLDS;
  }

  private Judgement written(Event.Served served, Revision revision) {
    return revision.before() != null && revision.after() != null && !Kinds.isBackground(revision.type())
        ? judge(served, revision.type(), revision.before(), revision.after())
        : Judgement.HOLDS;
  }

  private Judgement judge(Event.Served served, ResourceType type, JsonObject before, JsonObject after) {
    String uid = Metadata.uid(after);
    String controller = served.work().actor().controller();
    if (world.actors().isUsers(served.work().actor())) {
      edited.add(uid);
    }
    if (!edited.contains(uid)) {
      return Judgement.HOLDS;
    }
    Set<String> all = editors.computeIfAbsent(uid, _ -> new HashSet<>());
    all.add(controller);
    if (all.size() < 2) {
      return Judgement.HOLDS;
    }
    notes.judged(BuiltinCheck.FIELD_FIGHT);
    Map<String, List<String>> values = FieldPaths.of(List.of(after));
    boolean reversed = false;
    for (String path : FieldPaths.changed(before, after)) {
      Duel duel = duels.computeIfAbsent(new Field(uid, path), _ -> new Duel());
      Write write = new Write(controller, values.get(path));
      boolean reverses = duel.lastTwo.size() == 2 && duel.lastTwo.getFirst().equals(write)
          && !duel.lastTwo.getLast().controller().equals(controller);
      duel.reversals = reverses ? duel.reversals + 1 : 0;
      if (duel.reversals >= ROUNDS) {
        Write other = duel.lastTwo.getLast();
        String found = controller + " and " + other.controller() + " undid each other " + ROUNDS + " times, between "
            + EndState.shown(write.values()) + " and " + EndState.shown(other.values());
        return new Judgement.Violated(Violation.atTheEnd(BuiltinCheck.FIELD_FIGHT,
            "one controller to decide " + path.substring(1) + " of " + type.kind() + " " + ObjectKey.of(after), found,
            Witness.loop(served, Compared.object(type, after, path))));
      }
      reversed |= reverses;
      duel.lastTwo.add(write);
      if (duel.lastTwo.size() > 2) {
        duel.lastTwo.remove();
      }
    }
    // A fight at a timer's pace would otherwise pass for a heartbeat.
    return reversed ? new Judgement.Undecided(world.nanos() + Activity.QUIET.toNanos()) : Judgement.HOLDS;
  }
}
