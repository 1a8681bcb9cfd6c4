package dev.kubesim.agent.internal.rewrite;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A native method has no body to change, so each call of it is given a second way to go. */
final class NativeCalls {
  private NativeCalls() {}

  /** The operands of one call, which have been taken off the stack. The receiver, if there is one, comes first. */
  record Operands(InvokeInstruction call, List<TypeKind> kinds, List<Integer> slots) {
    CodeBuilder load(CodeBuilder code, int index) {
      return code.loadLocal(kinds.get(index), slots.get(index));
    }

    void loadRange(CodeBuilder code, int from, int to) {
      for (int i = from; i < to; i++) {
        load(code, i);
      }
    }

    int count() {
      return slots.size();
    }
  }

  /** Runs {@code instead} in place of each call of {@code method} for which {@code condition} pushes true. */
  static CodeTransform guarded(String method, BiConsumer<CodeBuilder, Operands> condition,
      BiConsumer<CodeBuilder, Operands> instead) {
    return (code, element) -> {
      if (!(element instanceof InvokeInstruction call) || !isOf(call, method)) {
        code.with(element);
        return;
      }
      Operands operands = spill(code, call);
      condition.accept(code, operands);
      code.ifThenElse(simulated -> instead.accept(simulated, operands), real -> {
        operands.loadRange(real, 0, operands.count());
        real.with(call);
      });
    };
  }

  /** {@code start} is the start of a name, or a name and the start of its descriptor. */
  private static boolean isOf(InvokeInstruction call, String start) {
    String name = call.name().stringValue();
    return name.startsWith(start)
        || (start.startsWith(name) && call.type().stringValue().startsWith(start.substring(name.length())));
  }

  private static Operands spill(CodeBuilder code, InvokeInstruction call) {
    List<TypeKind> kinds = new ArrayList<>();
    if (call.opcode() != Opcode.INVOKESTATIC) {
      kinds.add(TypeKind.REFERENCE);
    }
    for (ClassDesc parameter : call.typeSymbol().parameterList()) {
      kinds.add(TypeKind.from(parameter).asLoadable());
    }
    List<Integer> slots = kinds.stream().map(code::allocateLocal).toList();
    for (int i = kinds.size() - 1; i >= 0; i--) {
      code.storeLocal(kinds.get(i), slots.get(i));
    }
    return new Operands(call, kinds, slots);
  }
}
