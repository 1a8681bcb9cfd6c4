package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.result.Snapshot;
import java.util.List;

/** A JVM with the agent, which runs one batch at a time. */
interface BatchHost extends AutoCloseable {
  /** Gets ready ahead of the first batch. */
  void prepare();

  /** Gives the runs that it made, and throws {@code BadScenarioException} if the scenario is refused. */
  List<WorkerReply.Ran> run(Batch batch);

  /** Throws {@link IllegalStateException} if the run did not get that far. */
  Snapshot look(Batch.Look batch);

  @Override
  void close();
}
