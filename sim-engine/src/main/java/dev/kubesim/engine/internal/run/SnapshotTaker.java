package dev.kubesim.engine.internal.run;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.explain.Recorder;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Snapshot;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops a run at one of its events, and keeps what the cluster held then. */
final class SnapshotTaker implements Consumer<Trace.Entry> {
  private static final int LINES = 10;

  private final World world;
  private final int event;
  private @Nullable Snapshot snapshot;

  SnapshotTaker(World world, int event) {
    this.world = world;
    this.event = event;
  }

  @Override
  public void accept(Trace.Entry entry) {
    if (world.trace().entries().size() == event) {
      snapshot = take();
      world.ending().conclude(new Outcome.Unknown("the run was stopped", ""));
    }
  }

  /** As the run ended, if it never reached the event. */
  Snapshot snapshot() {
    return snapshot == null ? take() : snapshot;
  }

  private Snapshot take() {
    ApiServer server = world.server();
    return new Snapshot(Recorder.last(world, world.trace().entries().size(), LINES), world.loop().instant(),
        server.resourceVersion(),
        server.types().stream().flatMap(type -> server.objects(type).stream()).map(JsonObject::toString).toList(),
        world.trace().digest());
  }
}
