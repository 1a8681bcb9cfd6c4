package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.TaskHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.constant.ClassDesc;
import java.util.Set;

/** The changes to the JDK that lead to {@link TaskHooks}. */
public final class TaskRules extends JdkRules {
  private static final String COMPLETABLE = CONCURRENT + "CompletableFuture";
  /** These look at a result without passing on what it is. */
  private static final Set<String> BLIND = Set.of("isDone", "isCancelled", "cancel", "toString", "postFire");

  public TaskRules() {
    super(TaskHooks.class);
    when(CONCURRENT + "FutureTask", "setException(", INSIDE, (code, method) -> failed(code));
    reading(CONCURRENT + "FutureTask", "report(", "resultNow(", "exceptionNow(", "state(");

    when(CONCURRENT + "ForkJoinTask", "trySetThrown(", INSIDE, (code, method) -> failed(code));
    reading(CONCURRENT + "ForkJoinTask", "getException(Z)", "isCompletedAbnormally(", "isCompletedNormally(", "state(");

    // What already waits for the future or depends on it will be given the exception.
    when(COMPLETABLE, "completeThrowable(Ljava/lang/Throwable;)", INSIDE, (code, method) -> code.aload(0)
        .getfield(ClassDesc.of(COMPLETABLE), "stack", ClassDesc.of(COMPLETABLE + "$Completion"))
        .ifThen(Opcode.IFNULL, this::failed));
    changeEach(COMPLETABLE, JdkRule.USERS_OF + "result", method -> (code, element) -> {
      if (element instanceof FieldInstruction read && read.opcode() == Opcode.GETFIELD
          && read.name().equalsString("result") && !BLIND.contains(method.methodName().stringValue())) {
        hook(code.dup(), "read", "(Ljava/lang/Object;)V");
      }
      code.with(element);
    });
  }

  private void failed(CodeBuilder code) {
    intercept(code, "failed", arguments -> arguments.aload(0).aload(1));
  }

  private void reading(String className, String... methods) {
    for (String method : methods) {
      atEntry(className, method, (code, model) -> hook(code.aload(0), "read", "(Ljava/lang/Object;)V"));
    }
  }
}
