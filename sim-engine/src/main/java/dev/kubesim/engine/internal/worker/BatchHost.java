package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.scenario.CodeChange;
import java.util.List;
import java.util.function.Consumer;

/** A JVM with the agent, which runs one batch at a time. */
interface BatchHost extends AutoCloseable {
  /** Gets ready ahead of the first batch. */
  void prepare();

  /** Gives the runs that it made, and throws {@code BadScenarioException} if the scenario is refused. */
  List<WorkerReply.Ran> run(Batch batch, Consumer<WorkerReply.Confirmed> early);

  /** Makes the batch that is under way, if any, end soon. Any thread may call this. */
  void abandon();

  /** Makes sure that later batches run the code as it is now. */
  void refresh(CodeChange change);

  /** Throws {@link IllegalStateException} if the run did not get that far. */
  Snapshot look(Batch.Look batch);

  @Override
  void close();
}
