package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Notes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Advises on work that a user's controller left undone until a library's periodic resync. */
final class ResyncAdvisor implements Checker {
  /** Longer than any default fault, or the first retries after an error. */
  private static final Duration IDLE = Duration.ofSeconds(10);
  /** Seconds or milliseconds since 1970. */
  private static final Pattern EPOCH_TIME = Pattern.compile("\"?\\d{10,13}\"?");

  private record Change(String controller, ResourceType type, ObjectKey key, Set<String> paths) {}

  private final Notes notes;
  private final Activity activity;
  private final Map<Change, String> advice = new HashMap<>();
  private boolean callsOutside;

  ResyncAdvisor(Notes notes, Activity activity) {
    this.notes = notes;
    this.activity = activity;
  }

  @Override
  public Scope scope() {
    return Scope.of().needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    // What is outside the cluster sends no events, and has to be polled.
    callsOutside |= entry.event() instanceof Event.Called;
    if (entry.event() instanceof Event.Served served && served.work().isResync() && !callsOutside
        && activity.quietBefore().compareTo(IDLE) >= 0) {
      served.revisions().stream().filter(revision -> !Kinds.isBackground(revision.type()))
          .forEach(revision -> written(served.work().actor(), revision));
    }
    return Judgement.HOLDS;
  }

  private void written(Actor actor, Revision revision) {
    Map<String, List<String>> values = FieldPaths.of(List.of(revision.object()));
    Set<String> paths = FieldPaths.changed(Objects.requireNonNullElse(revision.before(), JsonObject.EMPTY),
        Objects.requireNonNullElse(revision.after(), JsonObject.EMPTY));
    paths.removeIf(path -> values.getOrDefault(path, List.of()).stream()
        .anyMatch(value -> EndState.TIME.matcher(value).find() || EPOCH_TIME.matcher(value).matches()));
    if (paths.isEmpty()) {
      return;
    }
    String text = actor.controller() + " left a write to " + Phrases.plural(revision.type().kind())
        + " undone until a resync, so it has lost an event; watch what the write depends on, or queue the object again";
    // What every resync changes is a heartbeat.
    if (advice.put(new Change(actor.controller(), revision.type(), ObjectKey.of(revision.object()), paths),
        text) == null) {
      notes.advise(text);
    } else {
      notes.withdraw(text);
    }
  }
}
