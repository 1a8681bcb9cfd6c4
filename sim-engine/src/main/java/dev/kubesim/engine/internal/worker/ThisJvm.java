package dev.kubesim.engine.internal.worker;

import dev.kubesim.agent.internal.Agent;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.scenario.CodeChange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs batches where the search itself runs, so that a debugger of this JVM stops in them. It has no watchdog. */
final class ThisJvm implements BatchHost {
  @Override
  public void prepare() {
    Agent.load();
  }

  @Override
  public List<WorkerReply.Ran> run(Batch batch, Consumer<WorkerReply.Confirmed> early) {
    return replies(batch, WorkerReply.Ran.class);
  }

  @Override
  public void abandon() {
    // With one worker, no batch is begun before it is wanted.
  }

  @Override
  public void refresh(CodeChange change) {
    throw new UnsupportedOperationException("a search in this JVM cannot load its code again");
  }

  @Override
  public Snapshot look(Batch.Look batch) {
    return replies(batch, WorkerReply.Seen.class).getFirst().snapshot();
  }

  private <T extends WorkerReply> List<T> replies(Batch batch, Class<T> wanted) {
    prepare();
    List<WorkerReply> replies = new ArrayList<>();
    new BatchRunner(batch.job(), _ -> {}, replies::add, () -> true).run(batch);
    return replies.stream().filter(wanted::isInstance).map(wanted::cast).toList();
  }

  @Override
  public void close() {
    // A JVM keeps its agent.
  }
}
