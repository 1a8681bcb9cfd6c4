package dev.kubesim.engine;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The cluster as it is at one instant, for a check that is written in Java. Types are fabric8's models, or yours. */
public interface ClusterView {
  /** The objects in all namespaces, leaving out those being deleted and Pods that have finished. */
  <T> List<T> list(Class<T> type);

  /** Finds {@code NAME} or {@code NAMESPACE/NAME}, even if it is being deleted. */
  <T> Optional<T> find(Class<T> type, String name);

  /** As {@link #find}, but an object that does not exist fails the check. */
  default <T> T get(Class<T> type, String name) {
    return find(type, name)
        .orElseThrow(() -> new AssertionError(type.getSimpleName() + " " + name + " does not exist"));
  }

  /** The object behind one of the scenario's fakes, or the handler of one of its services. */
  <T> T fake(Class<T> implementation);

  /** What the controllers under test have asked of the API server so far, apart from Leases and Events. */
  List<Request> requests();

  /** The calls that have reached a fake or a service so far. */
  List<Call> calls();

  /** The virtual time since the run began. */
  Duration now();

  /**
   * One request.
   *
   * @param verb as RBAC spells it, such as {@code create}
   * @param resource such as {@code pods} or {@code webapps/status}
   * @param changed whether it made a revision
   */
  record Request(Duration time, String process, String verb, String resource, String name, int code, boolean changed) {}

  /**
   * One call of a fake. For a request to a service, {@code fake} is the host, {@code method} is such as {@code POST},
   * and {@code args} are the URI and the body.
   *
   * @param error what the fake threw; empty if it returned
   */
  record Call(Duration time, String process, String fake, String method, List<String> args, String error) {}
}
