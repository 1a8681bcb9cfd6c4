package dev.kubesim.engine.internal.run;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.story.Recorder;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Still;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops a run at one of its events, and keeps what the cluster held then. */
final class Freeze implements Consumer<Trace.Entry> {
  private static final int LINES = 10;

  private final World world;
  private final int event;
  private @Nullable Still still;

  Freeze(World world, int event) {
    this.world = world;
    this.event = event;
  }

  @Override
  public void accept(Trace.Entry entry) {
    if (world.trace().entries().size() == event) {
      still = take();
      world.conclude(new Outcome.Unknown("the run was stopped", ""));
    }
  }

  /** As the run ended, if it never reached the event. */
  Still still() {
    return still == null ? take() : still;
  }

  private Still take() {
    ApiServer server = world.server();
    return new Still(Recorder.last(world, world.trace().entries().size(), LINES), world.loop().instant(),
        server.resourceVersion(),
        server.types().stream().flatMap(type -> server.objects(type).stream()).map(JsonObject::toString).toList(),
        world.trace().digest());
  }
}
