package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.ReflectionHooks;
import java.util.List;

/** The changes to the JDK that lead to {@link ReflectionHooks}. */
public final class ReflectionRules extends JdkRules {
  public ReflectionRules() {
    super(ReflectionHooks.class);
    for (String maker : List.of("newMethodAccessor(", "newConstructorAccessor(")) {
      changeEach("jdk.internal.reflect.ReflectionFactory", maker, method -> Emit.beforeReturn(code -> {
        hook(code.aload(1), "accessor", "(Ljava/lang/Object;Ljava/lang/reflect/Executable;)Ljava/lang/Object;");
        code.checkcast(method.methodTypeSymbol().returnType());
      }));
    }
  }
}
