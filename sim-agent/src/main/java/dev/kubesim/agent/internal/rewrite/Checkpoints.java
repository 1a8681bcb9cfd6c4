package dev.kubesim.agent.internal.rewrite;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.LabelTarget;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts checkpoints into one application method. Those in loops let a busy thread be preempted. Those at the method's
 * entry, after taking a monitor and in each {@code catch} and {@code finally} stop a dead process's thread from running
 * any application code while it is unwound.
 */
final class Checkpoints implements CodeTransform {
  private static final int MONITOR_EXIT_HANDLER_LENGTH = 5;

  private final Set<Label> guarded = new HashSet<>();
  private final Map<Label, Label> afterGuard = new HashMap<>();
  private final Map<Label, Integer> positions = new HashMap<>();
  private final Set<Label> passed = new HashSet<>();
  private final boolean countsIterations;
  private int iterations;
  private boolean enteredMonitor;

  /** Unless {@code preemptible}, threads switch in the method only where it blocks or waits busily. */
  Checkpoints(CodeModel body, boolean preemptible) {
    this.countsIterations = !preemptible && loops(body);
    body.exceptionHandlers().forEach(handler -> guarded.add(handler.handler()));
    List<CodeElement> elements = guarded.isEmpty() ? List.of() : body.elementList();
    for (int i = 0; i < elements.size(); i++) {
      if (elements.get(i) instanceof LabelTarget target) {
        positions.put(target.label(), i);
        if (guarded.contains(target.label()) && onlyReleasesMonitor(elements, i)) {
          guarded.remove(target.label());
        }
      }
    }
  }

  private static boolean loops(CodeModel body) {
    Set<Label> before = new HashSet<>();
    for (CodeElement element : body) {
      if (element instanceof LabelTarget target) {
        before.add(target.label());
      } else if (element instanceof BranchInstruction branch && before.contains(branch.target())) {
        return true;
      }
    }
    return false;
  }

  private boolean coversItsHandler(ExceptionCatch entry) {
    int handler = position(entry.handler());
    return position(entry.tryStart()) <= handler && handler < position(entry.tryEnd());
  }

  private int position(Label label) {
    return positions.getOrDefault(label, Integer.MAX_VALUE);
  }

  /** The handler that ends a {@code synchronized} block must still run, or the monitor would stay locked. */
  private static boolean onlyReleasesMonitor(List<CodeElement> elements, int start) {
    List<Opcode> opcodes = elements.subList(start, elements.size()).stream().filter(Instruction.class::isInstance)
        .limit(MONITOR_EXIT_HANDLER_LENGTH).map(element -> ((Instruction) element).opcode()).toList();
    return opcodes.contains(Opcode.MONITOREXIT) && opcodes.indexOf(Opcode.ATHROW) > opcodes.indexOf(Opcode.MONITOREXIT);
  }

  @Override
  public void atStart(CodeBuilder code) {
    if (countsIterations) {
      iterations = code.allocateLocal(TypeKind.INT);
      code.iconst_0().istore(iterations);
    }
    checkpoint(code);
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    switch (element) {
      case ExceptionCatch entry when guarded.contains(entry.handler()) && coversItsHandler(entry) -> {
        // javac lets a finally block catch at its own first instruction, which would catch the guard for ever.
        if (!entry.tryStart().equals(entry.handler())) {
          code.exceptionCatch(entry.tryStart(), entry.handler(), entry.handler(), entry.catchType());
        }
        code.exceptionCatch(afterGuard(entry.handler(), code), entry.tryEnd(), entry.handler(), entry.catchType());
      }
      case LabelTarget target -> {
        code.with(element);
        passed.add(target.label());
        if (guarded.contains(target.label())) {
          checkpoint(code);
          code.labelBinding(afterGuard(target.label(), code));
        }
      }
      case Instruction instruction -> instruction(code, instruction);
      default -> code.with(element);
    }
  }

  private void instruction(CodeBuilder code, Instruction instruction) {
    // Not straight after monitorenter: only from the next instruction on does a handler release the monitor.
    if (enteredMonitor) {
      checkpoint(code);
    }
    enteredMonitor = instruction.opcode() == Opcode.MONITORENTER;
    if (instruction instanceof BranchInstruction branch && passed.contains(branch.target())) {
      if (countsIterations) {
        Emit.hook(code.iinc(iterations, 1).iload(iterations), "frameworkLoop", "(I)V");
      } else {
        Emit.hook(code, "loop", "()V");
      }
    }
    code.with(instruction);
  }

  private Label afterGuard(Label handler, CodeBuilder code) {
    return afterGuard.computeIfAbsent(handler, _ -> code.newLabel());
  }

  private static void checkpoint(CodeBuilder code) {
    Emit.hook(code, "checkpoint", "()V");
  }
}
