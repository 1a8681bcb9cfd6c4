package dev.kubesim.junit;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.scenario.Budget;
import dev.kubesim.junit.internal.TestCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The most work that the controllers may do in one run, for {@link Simulation#budgets(java.util.function.Consumer)}.
 * Going over is a violation. Each method adds one limit and gives this object back, or throws
 * {@link dev.kubesim.engine.scenario.BadScenarioException} if the limit is negative.
 *
 * <pre>{@code
 * sim.budgets(most -> most.writes(30).requests("list", "pods", 2));
 * }</pre>
 */
public final class Budgets {
  private final List<Budget> all = new ArrayList<>();

  Budgets() {}

  List<Budget> all() {
    return all;
  }

  /** Limits the reconciles that begin. It is inconclusive for a controller whose reconciles cannot be seen. */
  public Budgets reconciles(int most) {
    return add(Figure.RECONCILES, Json.of(most));
  }

  /** Limits the reconciles that end in an error. */
  public Budgets failedReconciles(int most) {
    return add(Figure.FAILED_RECONCILES, Json.of(most));
  }

  /** Limits all requests that reach the API server, but for those about Leases and Events. */
  public Budgets requests(int most) {
    return add(Figure.REQUESTS, Json.of(most));
  }

  /** Limits the requests of one verb and resource, spelt as in RBAC. Either may be {@code *}. */
  public Budgets requests(String verb, String resource, int most) {
    return add(Figure.REQUESTS, JsonObject.EMPTY.with(verb + " " + resource, most));
  }

  /** Limits the requests that ask for a change. */
  public Budgets writes(int most) {
    return add(Figure.WRITES, Json.of(most));
  }

  /** Limits the writes that get 409. */
  public Budgets conflicts(int most) {
    return add(Figure.CONFLICTS, Json.of(most));
  }

  /** Limits the accepted writes that change nothing. */
  public Budgets noOpWrites(int most) {
    return add(Figure.NO_OP_WRITES, Json.of(most));
  }

  /** Limits how many objects wait for a worker at once. */
  public Budgets queueDepth(int most) {
    return add(Figure.QUEUE_DEPTH, Json.of(most));
  }

  /** Limits how long an object waits for a worker, in virtual time. */
  public Budgets queueWait(Duration most) {
    return add(Figure.QUEUE_WAIT, Json.of(most.toNanos() + "ns"));
  }

  /** Limits the virtual time from the last step until the last change that is no heartbeat. */
  public Budgets timeToConverge(Duration most) {
    return add(Figure.TIME_TO_CONVERGE, Json.of(most.toNanos() + "ns"));
  }

  private Budgets add(Figure figure, Json most) {
    all.addAll(ScenarioParts.budgets(JsonObject.EMPTY.with(figure.label(), most), TestCode.origin()));
    return this;
  }
}
