package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_Class;

import dev.kubesim.agent.internal.boot.LambdaHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** The changes to the JDK that lead to {@link LambdaHooks}. */
public final class LambdaRules extends JdkRules {
  private static final String SPINNER = "java.lang.invoke.InnerClassLambdaMetafactory";

  public LambdaRules() {
    super(LambdaHooks.class);
    atEntry(SPINNER, "generateConstructor(", (code, method) -> {
      Emit.parameters(code, method);
      field(code, "lambdaClassEntry", Emit.describe(ClassEntry.class));
      field(code, "constructorTypeDesc", Emit.describe(MethodTypeDesc.class));
      field(code, "interfaceClass", CD_Class);
      hook(code, "addFactory", "(Ljava/lang/classfile/ClassBuilder;Ljava/lang/classfile/constantpool/ClassEntry;"
          + "Ljava/lang/constant/MethodTypeDesc;Ljava/lang/Class;)V");
    });
    in(SPINNER, "buildCallSite(", (code, element) -> {
      if (element instanceof InvokeInstruction call && call.name().equalsString("findConstructor")) {
        field(code, "interfaceClass", CD_Class);
        hook(code, "findFactory", "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/Class;"
            + "Ljava/lang/invoke/MethodType;Ljava/lang/Class;)Ljava/lang/invoke/MethodHandle;");
      } else {
        code.with(element);
      }
    });
  }

  private static void field(CodeBuilder code, String name, ClassDesc type) {
    code.aload(0).getfield(ClassDesc.of(SPINNER), name, type);
  }
}
