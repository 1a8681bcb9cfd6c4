package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;

/** These kinds are held only to the types of their fields. */
public final class EventRules {
  private EventRules() {}

  public static void core(Field object) {}

  public static void strict(Field object) {}
}
