package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.ThreadHooks;
import java.lang.classfile.AccessFlags;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.function.Consumer;

/** Makes application code lock its process's stand-in for an object that all processes share, such as a class. */
final class ClassLocks {
  private static final String MONITOR = "(Ljava/lang/Object;)Ljava/lang/Object;";

  private ClassLocks() {}

  /**
   * For {@code synchronized} blocks. Compilers open one with dup, astore, monitorenter, and close it from that local,
   * so changing the value before the dup changes both ends, and the JIT still sees them as a pair.
   */
  static CodeTransform inBlocks(CodeModel body) {
    if (body instanceof CodeAttribute code && !mayLock(code.codeArray())) {
      return CodeTransform.ACCEPT_ALL;
    }
    List<Instruction> instructions =
        body.elementStream().filter(Instruction.class::isInstance).map(Instruction.class::cast).toList();
    int[] next = {0};
    return (code, element) -> {
      if (element instanceof Instruction instruction) {
        int index = next[0]++;
        if (instruction.opcode() == Opcode.DUP && index + 2 < instructions.size()
            && instructions.get(index + 1) instanceof StoreInstruction
            && instructions.get(index + 2).opcode() == Opcode.MONITORENTER) {
          Emit.hook(code, ThreadHooks.class, "monitor", MONITOR);
        }
      }
      code.with(element);
    };
  }

  /** An operand may look like the instruction too. */
  private static boolean mayLock(byte[] code) {
    for (byte next : code) {
      if (next == (byte) Opcode.MONITORENTER.bytecode()) {
        return true;
      }
    }
    return false;
  }

  /** For a {@code static synchronized} method: moves its body to a private one, called with the lock held. */
  static void split(ClassBuilder out, ClassDesc owner, MethodModel method, CodeModel body, CodeTransform change,
      Consumer<CodeBuilder> beforeLock) {
    String locked = method.methodName().stringValue() + "$locked";
    out.withMethod(locked, method.methodTypeSymbol(),
        ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC,
        copy -> copy.transformCode(body, change));
    out.transformMethod(method, (wrapper, element) -> {
      switch (element) {
        case AccessFlags flags -> wrapper.withFlags(flags.flagsMask() & ~ClassFile.ACC_SYNCHRONIZED);
        case CodeModel _ -> wrapper.withCode(beforeLock.andThen(code -> callLocked(code, owner, locked, method)));
        default -> wrapper.with(element);
      }
    });
  }

  private static void callLocked(CodeBuilder code, ClassDesc owner, String locked, MethodModel method) {
    int monitor = code.allocateLocal(TypeKind.REFERENCE);
    Emit.hook(code.loadConstant(owner), ThreadHooks.class, "monitor", MONITOR);
    code.dup().astore(monitor).monitorenter();
    Label start = code.newBoundLabel();
    Emit.parameters(code, method);
    code.invokestatic(owner, locked, method.methodTypeSymbol()).aload(monitor).monitorexit();
    Label end = code.newBoundLabel();
    Emit.returnFrom(code, method);
    code.exceptionCatchAll(start, end, code.newBoundLabel()).aload(monitor).monitorexit().athrow();
  }
}
