package dev.kubesim.engine.internal.worker;

import dev.kubesim.agent.internal.Agent;
import dev.kubesim.engine.result.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** Runs batches where the search itself runs, so that a debugger of this JVM stops in them. It has no watchdog. */
final class ThisJvm implements BatchHost {
  @Override
  public void prepare() {
    Agent.load();
  }

  @Override
  public List<WorkerReply.Ran> run(Batch batch) {
    return replies(batch, WorkerReply.Ran.class);
  }

  @Override
  public Snapshot look(Batch.Look batch) {
    return replies(batch, WorkerReply.Seen.class).getFirst().snapshot();
  }

  private <T extends WorkerReply> List<T> replies(Batch batch, Class<T> wanted) {
    prepare();
    List<WorkerReply> replies = new ArrayList<>();
    new BatchRunner(batch.job(), _ -> {}, replies::add).run(batch);
    return replies.stream().filter(wanted::isInstance).map(wanted::cast).toList();
  }

  @Override
  public void close() {
    // A JVM keeps its agent.
  }
}
