package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;

/** These kinds are held only to the types of their fields. */
public final class WorkloadRules {
  private WorkloadRules() {}

  public static void replicaSet(Field object) {}

  public static void replicationController(Field object) {}

  public static void statefulSet(Field object) {}

  public static void budget(Field object) {}

  public static void deployment(Field object) {}

  public static void daemonSet(Field object) {}

  public static void autoscaler(Field object) {}
}
