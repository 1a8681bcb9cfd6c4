package dev.kubesim.apiserver.internal.shared;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.runtime.Cancellable;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Keeps the Events of built-in controllers unwritten until somebody reads Events. Each has its time and resourceVersion
 * from the start, so no reader can tell, and a read changes nothing for anybody else. The backlog ends for good as soon
 * as anything must see an Event as it is written: a watch, a listener, a check, a webhook or a policy.
 */
public interface EventBacklog {
  /**
   * Says whether {@code recording} was taken. If not, every earlier one has been run.
   *
   * @param stem its Event has this namespace, and this name with a dot and a suffix after it
   * @param recording sends requests to the function that it is given, of which at most one succeeds
   */
  boolean offer(ObjectKey stem, Consumer<Function<ApiRequest, ApiResponse>> recording);

  /** Runs what was taken, and takes no more. */
  void end();

  /** Ends the backlog if the type is one of Events. */
  void noteWatcher(ResourceType type);

  /** Reports every change to storage but those that the backlog takes. */
  Cancellable onRevision(Consumer<Revision> listener);
}
