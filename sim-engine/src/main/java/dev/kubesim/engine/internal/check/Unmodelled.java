package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.World;
import java.util.function.Consumer;

/** Passes on what the built-in controllers say, in Events that nobody might read, of fields that they ignored. */
public final class Unmodelled implements Consumer<Trace.Entry> {
  private final World world;

  public Unmodelled(World world) {
    this.world = world;
  }

  @Override
  public void accept(Trace.Entry entry) {
    for (Revision revision : entry.event().revisions()) {
      JsonObject event = revision.object();
      if (revision.type().kind().equals("Event") && event.text("reason").equals("NotSimulated")) {
        world.notes().warn(event.text("message") + event.text("note"));
      }
    }
  }
}
