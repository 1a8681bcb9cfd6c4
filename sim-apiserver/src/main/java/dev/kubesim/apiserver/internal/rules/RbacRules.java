package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;

/** These kinds are held only to the types of their fields. */
public final class RbacRules {
  private RbacRules() {}

  public static void role(Field object) {}

  public static void binding(Field object) {}

  public static void webhooks(Field object) {}
}
