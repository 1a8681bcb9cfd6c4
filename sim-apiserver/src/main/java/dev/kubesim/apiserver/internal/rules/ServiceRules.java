package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;

/** These kinds are held only to the types of their fields. */
public final class ServiceRules {
  private ServiceRules() {}

  public static void service(Field object) {}
}
