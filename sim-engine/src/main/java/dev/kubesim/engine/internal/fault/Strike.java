package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import java.util.function.Consumer;

/** What a fault is about to do to a process or to the cluster, in a report's words too, and how that will end. */
sealed interface Strike {
  String what();

  Healing healing();

  /** Stores nothing. It is in the trace ahead of its effect. */
  record Act(String what, Runnable effect, Healing healing) implements Strike {}

  /** A request that goes through admission. It is in the trace if it changes anything, after {@code then} has run. */
  record Request(String what, ApiRequest request, Consumer<ApiResponse> then, Healing healing) implements Strike {
    Request(String what, ApiRequest request, Healing healing) {
      this(what, request, _ -> {}, healing);
    }
  }

  /** A write straight to storage. */
  record Store(String what, Runnable writing, Healing healing) implements Strike {}
}
