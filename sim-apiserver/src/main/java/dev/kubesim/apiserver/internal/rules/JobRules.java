package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;

/** These kinds are held only to the types of their fields. */
public final class JobRules {
  private JobRules() {}

  public static void job(Field object) {}

  public static void cronJob(Field object) {}
}
