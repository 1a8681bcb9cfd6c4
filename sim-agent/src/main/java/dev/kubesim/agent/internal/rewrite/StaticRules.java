package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.StaticHooks;
import java.lang.classfile.instruction.ReturnInstruction;

/** The changes to the JDK that lead to {@link StaticHooks}. Reflection gets its accessors from the same lookups. */
public final class StaticRules extends JdkRules {
  private static final String LOOKUP = "java.lang.invoke.MethodHandles$Lookup";
  private static final String UNSAFE = "jdk.internal.misc.Unsafe";

  public StaticRules() {
    super(StaticHooks.class);
    filter(LOOKUP, "findStaticGetter(", "accessorByName", 2);
    filter(LOOKUP, "findStaticSetter(", "accessorByName", 2);
    filter(LOOKUP, "unreflectField(", "accessor", 1);
    filter(LOOKUP, "findStaticVarHandle(", "handleByName", 2);
    filter(LOOKUP, "unreflectVarHandle(", "handle", 1);
    filter(UNSAFE, "staticFieldBase(", "base", 1);
    filter(UNSAFE, "staticFieldOffset(", "offset", 1);
    in(LOOKUP, "ensureInitialized(", Emit.beforeReturn(code -> {
      hook(code.aload(1), "mayHaveSlots", "(Ljava/lang/Object;)Z");
      code.ifThen(ours -> intercept(ours, "initialiseClass", type -> type.aload(1)));
    }));
  }

  /** Passes the result through a hook, along with the first {@code taken} parameters. */
  private void filter(String className, String method, String target, int taken) {
    in(className, method, (code, element) -> {
      if (element instanceof ReturnInstruction returned) {
        int result = code.allocateLocal(returned.typeKind());
        hook(code.aload(1), "mayHaveSlots", "(Ljava/lang/Object;)Z");
        code.ifThen(ours -> intercept(ours.storeLocal(returned.typeKind(), result), target, arguments -> {
          arguments.loadLocal(returned.typeKind(), result);
          for (int i = 1; i <= taken; i++) {
            arguments.aload(i);
          }
        }));
      }
      code.with(element);
    });
  }
}
