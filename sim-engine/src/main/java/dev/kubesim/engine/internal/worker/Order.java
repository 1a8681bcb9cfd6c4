package dev.kubesim.engine.internal.worker;

import java.io.Serializable;
import java.util.List;

/** What a search says to a worker. */
sealed interface Order extends Serializable {
  record Run(Batch batch) implements Order {}

  /** These classes have new method bodies, and nothing else has changed. No batch is under way. */
  record SwapBodies(List<String> classNames) implements Order {}

  /** Classes must be loaded again. No batch is under way. */
  record Reload() implements Order {}

  /** Nobody wants the rest of the batch that is under way, if one is. */
  record Abandon() implements Order {}
}
