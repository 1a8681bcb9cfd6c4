package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;

/** These kinds are held only to the types of their fields. */
public final class DataRules {
  private DataRules() {}

  public static void configMap(Field object) {}

  public static void secret(Field object) {}

  public static void lease(Field object) {}

  public static void namespace(Field object) {}
}
