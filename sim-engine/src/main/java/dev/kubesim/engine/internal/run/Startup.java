package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.process.Deployments;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.world.Ending;
import dev.kubesim.engine.internal.world.Outcome;
import java.util.List;

/** Ends a run whose controller could not run, since it is then not to blame for what is undone. */
record Startup(Ending ending, Deployments deployments, List<Replica> replicas) {
  /** Each controller must have got going at some time. */
  void requireStarted() {
    deployments.whyNotStarted().ifPresent(this::giveUp);
    for (Replica replica : replicas) {
      replica.lack().ifPresent(why -> giveUp(replica.name() + " cannot start: " + why));
    }
  }

  /** For a cluster that has had its time: the latest code must be running now. */
  void requireRunning() {
    deployments.whyNotRunning().ifPresent(this::giveUp);
    requireStarted();
  }

  private void giveUp(String reason) {
    ending.conclude(new Outcome.Unknown(reason, ""));
  }
}
