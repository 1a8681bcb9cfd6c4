package dev.kubesim.engine.internal.worker;

import java.io.Serializable;

/** What a search says to a worker. */
sealed interface Order extends Serializable {
  record Run(Batch batch) implements Order {}

  /** Nobody wants the rest of the batch that is under way, if one is. */
  record Abandon() implements Order {}
}
