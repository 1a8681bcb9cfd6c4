package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;

/** These kinds are held only to the types of their fields. */
public final class ClaimRules {
  private ClaimRules() {}

  public static void claim(Field object) {}

  public static void volume(Field object) {}
}
