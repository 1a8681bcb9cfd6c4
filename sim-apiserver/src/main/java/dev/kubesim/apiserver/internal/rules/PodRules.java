package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;

/** These kinds are held only to the types of their fields. */
public final class PodRules {
  private PodRules() {}

  public static void pod(Field object) {}

  public static void spec(Field object) {}

  public static void template(Field object) {}
}
