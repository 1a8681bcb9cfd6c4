package dev.kubesim.engine.internal.world;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.engine.internal.trace.History;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.scenario.Scenario;

/** What can be read of a run, while it goes on and afterwards. Checks and explanations are given no more than this. */
public interface WorldView {
  Scenario scenario();

  /** The virtual time since the run began. */
  long nanos();

  ApiServer server();

  History history();

  Trace trace();

  Actors actors();

  Disturbances disturbances();

  Logs logs();

  Reconciles reconciles();
}
