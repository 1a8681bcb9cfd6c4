package dev.kubesim.engine.internal.world;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.engine.internal.trace.History;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;

/** The parts that one run is made of. It has no behaviour of its own, and whatever needs only a part is given that. */
public record World(Scenario scenario, Choices choices, EventLoop loop, ApiServer server, History history, Trace trace,
    Actors actors, Disturbances disturbances, Logs logs, Reconciles reconciles, Notes notes, Ending ending)
    implements
      WorldView {

  /** An empty cluster at the start of time. */
  public static World of(Scenario scenario, long seed) {
    Choices choices = Choices.of(seed);
    EventLoop loop = new EventLoop();
    ApiServer server = ApiServer.create(loop, choices.stream("server"));
    History history = new History();
    Replaced replaced = new Replaced(history);
    server.eventBacklog().onRevision(history::add);
    server.eventBacklog().onRevision(replaced::note);
    Trace trace = new Trace(loop);
    return new World(scenario, choices, loop, server, history, trace, new Actors(scenario),
        new Disturbances(loop::elapsedNanos, replaced), new Logs(loop::elapsedNanos), new Reconciles(),
        new Notes(scenario.ignored()), new Ending(trace));
  }

  @Override
  public long nanos() {
    return loop.elapsedNanos();
  }
}
