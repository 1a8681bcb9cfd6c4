package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.agent.internal.statics.Shape;
import dev.kubesim.agent.internal.statics.Shapes;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;

/** Turns reads and writes of the application's static fields into those of the running process's slots. */
final class StaticAccess implements CodeTransform {
  private final Shapes shapes;

  StaticAccess(Shapes shapes) {
    this.shapes = shapes;
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (element instanceof FieldInstruction access) {
      Shape.Slot slot = shapes.slot(access.owner().asInternalName().replace('/', '.'), access.name().stringValue(),
          access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.PUTSTATIC);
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

  private static void redirect(CodeBuilder code, FieldInstruction access, Shape.Slot slot) {
    boolean reads = access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.GETFIELD;
    if (!reads) {
      Emit.box(code, access.typeSymbol());
      if (slot.kind() == Shape.Kind.CONSTANT) {
        Emit.hook(code.loadConstant(slot.classId()), StaticHooks.class, "canonicalConstant",
            "(Ljava/lang/Object;I)Ljava/lang/Object;");
      }
    }
    if (slot.kind() == Shape.Kind.OF_CONSTANT) {
      if (!reads) {
        code.swap();
      }
      code.invokevirtual(ConstantDescs.CD_Enum, "ordinal", MethodTypeDesc.of(ConstantDescs.CD_int))
          .loadConstant(slot.index()).iadd();
    } else {
      code.loadConstant(slot.index());
    }
    code.loadConstant(slot.classId());
    if (reads) {
      Emit.hook(code, StaticHooks.class, "read", "(II)Ljava/lang/Object;");
      Emit.unbox(code, access.typeSymbol());
    } else {
      Emit.hook(code, StaticHooks.class, "write", "(Ljava/lang/Object;II)V");
    }
  }
}
