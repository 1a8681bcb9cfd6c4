package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.kubesim.agent.internal.boot.DirectCall;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Writes the subclass of {@link DirectCall} for a member. */
public final class DirectCalls {
  private static final ClassDesc BASE = Emit.describe(DirectCall.class);
  private static final MethodTypeDesc CONSTRUCTOR = MethodTypeDesc.of(CD_void, CD_Object, CD_int);

  private DirectCalls() {}

  /** A public getter, a public setter of an object, or a public constructor of no arguments, all of public types. */
  public static boolean covers(Executable member) {
    Class<?> owner = member.getDeclaringClass();
    if (!Modifier.isPublic(member.getModifiers()) || Modifier.isStatic(member.getModifiers()) || !isPublic(owner)
        || owner.isInterface() || owner.isHidden()) {
      return false;
    }
    if (!(member instanceof Method)) {
      return member.getParameterCount() == 0 && !Modifier.isAbstract(owner.getModifiers());
    }
    return switch (member.getParameterCount()) {
      case 0 -> member.getName().startsWith("get") || member.getName().startsWith("is");
      case 1 -> member.getName().startsWith("set") && isPublic(member.getParameterTypes()[0]);
      default -> false;
    };
  }

  private static boolean isPublic(Class<?> type) {
    return !type.isPrimitive() && Modifier.isPublic(type.getModifiers())
        && type.getModule().isExported(type.getPackageName());
  }

  /** A class in the member's own package. */
  public static byte[] write(Executable member) {
    ClassDesc owner = Emit.describe(member.getDeclaringClass());
    return ClassFile.of().build(owner.nested("kubesim$Call"), out -> out.withSuperclass(BASE)
        .withMethodBody(INIT_NAME, CONSTRUCTOR, ClassFile.ACC_PUBLIC,
            code -> code.aload(0).aload(1).iload(2).invokespecial(BASE, INIT_NAME, CONSTRUCTOR).return_())
        .withMethodBody("call", MethodTypeDesc.of(CD_Object, CD_Object, CD_Object), ClassFile.ACC_PROTECTED, code -> {
          if (member instanceof Method method) {
            call(code, owner, method);
          } else {
            code.new_(owner).dup().invokespecial(owner, INIT_NAME, MTD_void).areturn();
          }
        }));
  }

  private static void call(CodeBuilder code, ClassDesc owner, Method method) {
    ClassDesc result = Emit.describe(method.getReturnType());
    Label unfit = code.newLabel();
    code.aload(1).instanceOf(owner).ifeq(unfit);
    if (method.getParameterCount() == 0) {
      code.aload(1).checkcast(owner).invokevirtual(owner, method.getName(), MethodTypeDesc.of(result));
    } else {
      ClassDesc parameter = Emit.describe(method.getParameterTypes()[0]);
      Label fits = code.newLabel();
      code.aload(2).ifnull(fits).aload(2).instanceOf(parameter).ifeq(unfit).labelBinding(fits);
      code.aload(1).checkcast(owner).aload(2).checkcast(parameter).invokevirtual(owner, method.getName(),
          MethodTypeDesc.of(result, parameter));
    }
    if (result.equals(CD_void)) {
      code.aconst_null();
    } else {
      Emit.box(code, result);
    }
    code.areturn().labelBinding(unfit).getstatic(BASE, "UNFIT", CD_Object).areturn();
  }
}
