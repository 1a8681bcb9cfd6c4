package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.LoaderHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;

/** The changes to the JDK that lead to {@link LoaderHooks}. */
public final class LoaderRules extends JdkRules {
  private static final String LOADER = "java.lang.ClassLoader";
  private static final String LOOKUP = "java.lang.invoke.MethodHandles$Lookup";
  private static final String LOAD_CLASS = "(Ljava/lang/String;)Ljava/lang/Class;";

  public LoaderRules() {
    super(LoaderHooks.class);
    // The classes that answer hooks are themselves loaded by it.
    unsimulated("jdk.internal.loader.BuiltinClassLoader", "loadClassOrNull(");
    when(LOADER, "defineClass(Ljava/lang/String;[BIILjava/security/ProtectionDomain;)", INSIDE, (code, method) -> {
      intercept(code, "define", arguments -> arguments.aload(0).aload(2).iload(3).iload(4).aload(5));
      returnUnlessNull(code);
    });
    when(LOADER, "defineClass(Ljava/lang/String;Ljava/nio/ByteBuffer;", INSIDE, (code, method) -> {
      hook(code.aload(2), "onHeap", "(Ljava/nio/ByteBuffer;)Ljava/nio/ByteBuffer;");
      code.astore(2);
    });
    when(LOOKUP, "defineClass(", INSIDE, (code, method) -> {
      intercept(code, "defineBeside", arguments -> arguments.aload(0).aload(1));
      returnUnlessNull(code);
    });
    when(LOOKUP, "defineHiddenClass", INSIDE, (code, method) -> {
      intercept(code, "rewriteHidden", arguments -> arguments.aload(0).aload(1));
      code.astore(1);
    });
    atEntry(LOADER, "loadClass" + LOAD_CLASS, (code, method) -> supply(code));
  }

  /** Whether the JVM would call this method to find a class, if its own class is a loader. */
  static boolean isLoadClass(MethodModel method) {
    return method.methodName().equalsString("loadClass") && method.methodType().equalsString(LOAD_CLASS)
        && !Emit.isStatic(method);
  }

  static void supply(CodeBuilder code) {
    Emit.hook(code, INSIDE, "()Z");
    code.ifThen(inside -> {
      Emit.intercept(inside, LoaderHooks.class, "supply", arguments -> arguments.aload(0).aload(1));
      returnUnlessNull(inside);
    });
  }

  private static void returnUnlessNull(CodeBuilder code) {
    code.dup().ifThen(Opcode.IFNONNULL, CodeBuilder::areturn).pop();
  }
}
