package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Notes;

/** Passes on what the built-in controllers say, in Events that nobody might read, of fields that they ignored. */
final class Unmodelled implements Checker {
  private final Notes notes;

  Unmodelled(Notes notes) {
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of();
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    for (Revision revision : entry.event().revisions()) {
      JsonObject event = revision.object();
      if (revision.type().kind().equals("Event") && event.text("reason").equals("NotSimulated")) {
        notes.warn(event.text("message") + event.text("note"));
      }
    }
    return Judgement.HOLDS;
  }
}
