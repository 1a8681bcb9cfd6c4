package dev.kubesim.controllers;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Really runs some containers, where the kubelet would otherwise follow a {@link PodRule}. The kubelet says when one
 * may first start, and reports its state. Restarting, probing and stopping it are left to the runtime.
 */
public interface ContainerRuntime {
  /** Runs no container. */
  ContainerRuntime NONE = (pod, container) -> Optional.empty();

  /** Empty for a container that it does not run. */
  Optional<Container> find(JsonObject pod, String container);

  /** {@code listener} is to hear of each Pod in which a container's state changes. */
  default void onChange(Consumer<ObjectKey> listener) {}

  /** One container of one Pod. */
  interface Container {
    /** The Pod has its volumes and its address, and its init containers are through. Only the first call counts. */
    void admit();

    State state();
  }

  /**
   * A container as it is now.
   *
   * @param runs how often it has been started
   * @param lastExit the end of the latest run that has ended
   */
  record State(int runs, Phase phase, Optional<Exit> lastExit) {}

  /** Whether a container runs. */
  sealed interface Phase {}

  /** In the words of a Pod's status, such as {@code CrashLoopBackOff}. */
  record Waiting(String reason, String message) implements Phase {}

  /**
   * A container that runs.
   *
   * @param started whether its startup probe has passed
   * @param complaint what a probe that is failing says, or else empty
   */
  record Running(Instant since, boolean started, boolean ready, String complaint) implements Phase {}

  /** The end of one run. */
  record Exit(int status, Instant startedAt, Instant finishedAt) {}
}
