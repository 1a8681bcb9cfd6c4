package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.StaticHooks;
import java.util.List;

/** The changes to the JDK that lead to {@link StaticHooks}. */
public final class StaticRules extends JdkRules {
  public StaticRules() {
    super(StaticHooks.class);
    reflection();
  }

  private void reflection() {
    for (String access : List.of("get(#readField", "set(#writeField")) {
      int split = access.indexOf('#');
      atEntry("java.lang.reflect.Field", access.substring(0, split), (code, method) -> {
        intercept(code, "isPerProcess", arguments -> arguments.aload(0));
        code.ifThen(managed -> {
          intercept(managed, access.substring(split + 1), all -> Emit.parameters(all.aload(0), method));
          Emit.returnFrom(managed, method);
        });
      });
    }
  }
}
