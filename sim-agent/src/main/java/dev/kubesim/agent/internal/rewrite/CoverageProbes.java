package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.CoverageHooks;
import dev.kubesim.agent.internal.coverage.Probes;
import dev.kubesim.agent.internal.coverage.SourceLines;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.util.HashSet;
import java.util.Set;

/** Puts a probe at each line of one method, and on both ways out of each branch. */
final class CoverageProbes implements CodeTransform {
  private final String file;
  private final String method;
  private final Set<Label> finallyBlocks = new HashSet<>();
  private boolean atFinallyBlock;
  private int line;
  private int exits;

  private CoverageProbes(String file, String method) {
    this.file = file;
    this.method = method;
  }

  static CodeTransform of(ClassModel type, MethodModel method) {
    return SourceLines.counts(type, method)
        ? new CoverageProbes(SourceLines.fileOf(type), type.thisClass().asInternalName() + "."
            + method.methodName().stringValue() + method.methodType().stringValue())
        : CodeTransform.ACCEPT_ALL;
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    switch (element) {
      case ExceptionCatch entry when entry.catchType().isEmpty() -> finallyBlocks.add(entry.handler());
      case LabelTarget target when finallyBlocks.contains(target.label()) -> atFinallyBlock = true;
      case LineNumber number -> line = number.line();
      case Instruction _ -> {
        // Such a handler often catches for itself too, and the JIT gives up on a call in one that does.
        if (line > 0 && !atFinallyBlock) {
          probe(code, Probes.ofLine(file, line));
        }
        line = 0;
        atFinallyBlock = false;
      }
      default -> {
        // It is only copied.
      }
    }
    if (element instanceof BranchInstruction branch && branch.opcode() != Opcode.GOTO
        && branch.opcode() != Opcode.GOTO_W) {
      split(code, branch);
    } else {
      code.with(element);
    }
  }

  private void split(CodeBuilder code, BranchInstruction branch) {
    Label taken = code.newLabel();
    Label passed = code.newLabel();
    code.branch(branch.opcode(), taken).goto_(passed).labelBinding(taken);
    probe(code, Probes.ofBranch(method, ++exits));
    code.goto_(branch.target()).labelBinding(passed);
    probe(code, Probes.ofBranch(method, ++exits));
  }

  private static void probe(CodeBuilder code, int number) {
    Emit.hook(code.loadConstant(number), CoverageHooks.class, "probe", "(I)V");
  }
}
