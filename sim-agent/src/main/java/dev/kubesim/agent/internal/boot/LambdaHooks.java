package dev.kubesim.agent.internal.boot;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;

/**
 * Gives the class of each lambda that captures a static method that makes it. The JDK makes one through a handle of its
 * constructor, for which the quick JIT calls into the JVM: a twentieth of a run's time.
 *
 * <p>This runs while a lambda is being linked, so it can use none itself.
 */
public final class LambdaHooks implements Consumer<CodeBuilder> {
  private static final String FACTORY = "kubesim$new";

  private final ClassEntry lambda;
  private final MethodTypeDesc constructor;

  private LambdaHooks(ClassEntry lambda, MethodTypeDesc constructor) {
    this.lambda = lambda;
    this.constructor = constructor;
  }

  public static void addFactory(ClassBuilder out, ClassEntry lambda, MethodTypeDesc constructor, Class<?> implemented) {
    if (constructor.parameterCount() > 0) {
      out.withMethodBody(FACTORY, constructor.changeReturnType(ClassDesc.ofDescriptor(implemented.descriptorString())),
          ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC, new LambdaHooks(lambda, constructor));
    }
  }

  @Override
  public void accept(CodeBuilder code) {
    code.new_(lambda).dup();
    for (int i = 0; i < constructor.parameterCount(); i++) {
      code.loadLocal(TypeKind.from(constructor.parameterType(i)), code.parameterSlot(i));
    }
    code.invokespecial(code.constantPool().methodRefEntry(lambda,
        code.constantPool().nameAndTypeEntry(ConstantDescs.INIT_NAME, constructor))).areturn();
  }

  public static MethodHandle findFactory(MethodHandles.Lookup caller, Class<?> lambda, MethodType constructor,
      Class<?> implemented) throws ReflectiveOperationException {
    if (constructor.parameterCount() == 0) {
      return caller.findConstructor(lambda, constructor);
    }
    try {
      return caller.findStatic(lambda, FACTORY, constructor.changeReturnType(implemented));
    } catch (NoSuchMethodException archivedWithTheJdk) {
      return caller.findConstructor(lambda, constructor);
    }
  }
}
