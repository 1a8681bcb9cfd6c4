package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.check.Activity;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Host;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.world.WorldView;
import java.time.Duration;
import java.util.List;

/** Says when a run has come to rest: nothing has changed of late, nothing is on its way, and no check waits. */
record Settling(WorldView world, Activity activity, Network network, Host host, List<Replica> replicas,
    Referee referee) {
  /** Whether no process is still down or cut off by a fault or a step. */
  boolean hasHealed() {
    return replicas.stream().noneMatch(Replica::isImpaired);
  }

  boolean isQuiet(Duration period) {
    return world.nanos() >= activity.quietAtNanos(period) && !network.isBusy() && hasHealed() && !host.isBusy()
        && activity.unfinished(period).isEmpty();
  }

  /** When it will have settled, if nothing changes before then. */
  long settledAtNanos() {
    return Math.max(activity.quietAtNanos(Activity.QUIET), referee.undecidedUntilNanos());
  }

  boolean isSettled() {
    return isQuiet(Activity.QUIET) && world.nanos() >= referee.undecidedUntilNanos();
  }
}
