package dev.kubesim.engine.scenario;

/** Checks that run in every scenario that does not ignore them. */
public enum BuiltinCheck {
  EXPECTATIONS("expectations"), CACHE_CONVERGES("cache-converges"), SETTLES("settles"), SINGLE_LEADER("single-leader"),
  DEADLOCK("deadlock"), PERMISSIONS("permissions"), REPLICASET_OVERSHOOT("replicaset-overshoot"),
  ROLLOUT_BOUNDS("rollout-bounds"), STATEFULSET_ORDINALS("statefulset-ordinals"),
  DAEMONSET_PER_NODE("daemonset-per-node"), JOB_PARALLELISM("job-parallelism"), STATUS_COUNTS("status-counts"),
  DELETION_FINISHES("deletion-finishes"), LEAKED_CHILDREN("leaked-children"), DUPLICATE_CHILDREN("duplicate-children"),
  OBSERVED_GENERATION("observed-generation"), STALE_DELETE("stale-delete"), UNCAUGHT_EXCEPTION("uncaught-exception"),
  FIELD_FIGHT("field-fight"), END_STATE("end-state"), RECOVERS("recovers"), DATA_RACE("data-race");

  private final String label;

  BuiltinCheck(String label) {
    this.label = label;
  }

  /** The name in scenario files and reports. */
  public String label() {
    return label;
  }
}
