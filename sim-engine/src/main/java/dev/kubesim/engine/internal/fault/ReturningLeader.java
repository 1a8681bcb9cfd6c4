package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.plan.Fault;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A killed leader that starts again as a rival is taking its Lease, and reads the Lease before that write lands. */
final class ReturningLeader {
  /** Far less than an elector's time-outs. */
  private static final Duration LONGEST_HOLD = Duration.ofSeconds(1);

  private final FaultContext context;
  private final Fault fault;
  private final Replica killed;
  private @Nullable Runnable heldWrite;
  private boolean begun;

  ReturningLeader(FaultContext context, Fault fault, Replica killed) {
    this.context = context;
    this.fault = fault;
    this.killed = killed;
  }

  /** Says whether it has taken {@code landing} over. */
  boolean holds(Actor sender, boolean writes, Runnable landing) {
    if (sender.name().equals(killed.name())) {
      begun = true;
      context.after(Duration.ZERO, this::release);
    } else if (writes && !begun && killed.instance().isEmpty()) {
      begun = true;
      heldWrite = landing;
      context.note(fault, "starts " + killed.name() + " again while " + sender.name() + "'s claim is on its way");
      killed.restart(Replica.SHORTEST_START);
      context.after(LONGEST_HOLD, this::release);
      return true;
    }
    return false;
  }

  private void release() {
    Runnable write = heldWrite;
    heldWrite = null;
    if (write != null) {
      write.run();
    }
  }
}
