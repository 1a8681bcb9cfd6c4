package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.agent.internal.statics.Shape;
import dev.kubesim.agent.internal.statics.Shapes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodTypeDesc;

/** Turns reads and writes of the application's static fields into those of the running process's slots. */
final class StaticAccess implements CodeTransform {
  private static final DirectMethodHandleDesc LINK = ConstantDescs.ofCallsiteBootstrap(
      Emit.describe(StaticHooks.class), "link", ConstantDescs.CD_CallSite, ConstantDescs.CD_Class);

  private final Shapes shapes;
  private final ClassModel user;

  StaticAccess(Shapes shapes, ClassModel user) {
    this.shapes = shapes;
    this.user = user;
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (element instanceof FieldInstruction access) {
      String owner = access.owner().asInternalName().replace('/', '.');
      boolean isStatic = access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.PUTSTATIC;
      if (access.opcode() == Opcode.GETSTATIC && owner.equals(System.class.getName())) {
        SettingRules.readStream(code, access);
        return;
      }
      if (isStatic && shapes.isShortLived() && !shapes.isShared(owner) && linksLate(access)) {
        code.invokedynamic(DynamicCallSiteDesc.of(LINK, access.name().stringValue(),
            access.opcode() == Opcode.GETSTATIC
                ? MethodTypeDesc.of(access.typeSymbol())
                : MethodTypeDesc.of(ConstantDescs.CD_void, access.typeSymbol()),
            access.owner().asSymbol()));
        return;
      }
      Shape.Slot slot = shapes.slot(owner, access.name().stringValue(), isStatic);
      if (slot != null) {
        redirect(code, access, slot);
        return;
      }
    }
    code.with(element);
    if (element instanceof InvokeInstruction call && call.owner().name().equalsString("java/lang/Class")
        && call.name().equalsString("forName") && call.typeSymbol().parameterCount() == 1) {
      Emit.hook(code, StaticHooks.class, "initialised", "(Ljava/lang/Class;)Ljava/lang/Class;");
    }
  }

  /** Makes the rest of an enum's constructor work on the instance that stands for the constant in every process. */
  static CodeTransform onCanonicalConstant(ClassDesc type, int classId) {
    return (code, element) -> {
      code.with(element);
      if (element instanceof InvokeInstruction call && call.name().equalsString(ConstantDescs.INIT_NAME)
          && call.owner().asSymbol().equals(ConstantDescs.CD_Enum)) {
        Emit.hook(code.aload(0).loadConstant(classId), StaticHooks.class, "canonicalConstant",
            "(Ljava/lang/Object;I)Ljava/lang/Object;");
        code.checkcast(type).astore(0);
      }
    };
  }

  private boolean linksLate(FieldInstruction access) {
    return user.majorVersion() >= ClassFile.JAVA_7_VERSION
        && !(access.owner().asInternalName().equals(user.thisClass().asInternalName())
            && user.fields().stream().anyMatch(field -> field.fieldName().equalsString(access.name().stringValue())));
  }

  private static void redirect(CodeBuilder code, FieldInstruction access, Shape.Slot slot) {
    boolean reads = access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.GETFIELD;
    TypeKind kind = TypeKind.from(access.typeSymbol());
    if (!reads && slot.kind() == Shape.Kind.CONSTANT) {
      Emit.hook(code.loadConstant(slot.classId()), StaticHooks.class, "canonicalConstant",
          "(Ljava/lang/Object;I)Ljava/lang/Object;");
    }
    if (slot.kind() == Shape.Kind.OF_CONSTANT) {
      if (!reads && kind.slotSize() == 2) {
        code.dup2_x1().pop2();
      } else if (!reads) {
        code.swap();
      }
      code.invokevirtual(ConstantDescs.CD_Enum, "ordinal", MethodTypeDesc.of(ConstantDescs.CD_int))
          .loadConstant(slot.index()).iadd();
    } else {
      code.loadConstant(slot.index());
    }
    code.loadConstant(slot.classId());
    if (!reads && !slot.isPrimitive()) {
      Emit.hook(code, StaticHooks.class, "write", "(Ljava/lang/Object;II)V");
      return;
    }
    Emit.hook(code, StaticHooks.class, "read", "(II)Ljava/lang/Object;");
    if (!slot.isPrimitive()) {
      code.checkcast(access.typeSymbol());
    } else if (reads) {
      code.checkcast(access.typeSymbol().arrayType()).iconst_0().arrayLoad(kind);
    } else {
      code.checkcast(access.typeSymbol().arrayType()).iconst_0();
      (kind.slotSize() == 2 ? code.dup2_x2() : code.dup2_x1()).pop2().arrayStore(kind);
    }
  }
}
