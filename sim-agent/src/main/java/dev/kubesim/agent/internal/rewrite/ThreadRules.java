package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.kubesim.agent.internal.boot.ThreadHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.function.Consumer;

/** The changes to the JDK that lead to {@link ThreadHooks}. */
public final class ThreadRules extends JdkRules {
  private static final String THREAD = "java.lang.Thread";
  private static final ClassDesc THREAD_TYPE = ClassDesc.of(THREAD);
  private static final ClassDesc WEAK = ClassDesc.of("java.lang.ref.WeakReference");

  public ThreadRules() {
    super(ThreadHooks.class);
    scheduling();
    threads();
    forkJoin();
  }

  private void scheduling() {
    Consumer<CodeBuilder> scheduler =
        code -> code.aload(0).getfield(ClassDesc.of(VIRTUAL), "scheduler", ClassDesc.of(CONCURRENT + "Executor"));
    atEntry(VIRTUAL, "schedule(", (code, method) -> {
      intercept(code, "isOurs", scheduler);
      code.ifThen(ours -> {
        intercept(ours, "scheduleTimeout", scheduler.andThen(arguments -> Emit.parameters(arguments, method)));
        ours.areturn();
      });
    });
    atEntry(VIRTUAL, "compareAndSetOnWaitingList", (code, method) -> intercept(code, "unblocking", scheduler));
    atEntry(VIRTUAL, "unblock()", (code, method) -> {
      intercept(code, "deferUnblock", scheduler);
      code.ifThen(CodeBuilder::return_);
    });
    when(VIRTUAL, "start(Ljdk", INSIDE, (code, method) -> intercept(code, "adopt", c -> c.aload(0)));
    divert(VIRTUAL, "parkOnCarrierThread", INSIDE, "parkedWhilePinned", (code, method) -> {});
    // An idle pool thread would spin for a task that no other thread can bring until it has parked.
    when(CONCURRENT + "LinkedTransferQueue$DualNode", "await(Ljava/lang/Object;JLjava/lang/Object;Z)", INSIDE,
        (code, method) -> code.iconst_0().istore(code.parameterSlot(3)));
    // The JVM lists pools for thread dumps. Those of different runs have the same hashes, which makes that slow.
    when("jdk.internal.vm.ThreadContainers", "registerContainer", INSIDE,
        (code, method) -> code.new_(WEAK).dup().aload(0)
            .invokespecial(WEAK, INIT_NAME, MethodTypeDesc.of(CD_void, CD_Object)).areturn());
    Consumer<CodeBuilder> checkpoint = code -> Emit.hook(code, "checkpoint", "()V");
    for (String method : List.of("park()", "parkNanos", "tryYield")) {
      in(VIRTUAL, method, Emit.beforeReturn(checkpoint));
    }
  }

  /** A platform thread never really starts: a virtual thread runs its body, and answers for it. */
  private void threads() {
    when(THREAD, "start(", INSIDE_PROCESS, (code, method) -> {
      intercept(code, "start", arguments -> arguments.aload(0));
      code.ifThen(CodeBuilder::return_);
    });
    for (String method : List.of("interrupt()", "isInterrupted()", "alive()", "threadState()", "join(J)",
        "join(Ljava/time/Duration;)", "getStackTrace()", "getName()", "setName(", "getContextClassLoader()",
        "setContextClassLoader(")) {
      forward(method, "standIn");
    }
    forward("isDaemon()", "visible");
    atEntry(CONCURRENT + "locks.LockSupport", "unpark", (code, method) -> {
      hook(code.aload(0), "actual", "(Ljava/lang/Thread;)Ljava/lang/Thread;");
      code.astore(0);
    });
    in(THREAD, "toString", Redirects.THREAD_IDS);
    in(VIRTUAL, "toString", Redirects.THREAD_IDS);
    divert(THREAD, "genThreadName", INSIDE, "nextThreadName");
    divert(THREAD, "getDefaultUncaughtExceptionHandler", INSIDE_PROCESS, "defaultHandler");
    divert(THREAD, "setDefaultUncaughtExceptionHandler", INSIDE_PROCESS, "setDefaultHandler");
    in(CONCURRENT + "Executors$DefaultThreadFactory", "<init>", Emit.perProcess("poolNumber"));
    in("java.util.Timer", "serialNumber", Emit.perProcess("nextSerialNumber"));
  }

  /** Fork-join code asks whether it runs on one of its own threads, and parks without going through LockSupport. */
  private void forkJoin() {
    CodeTransform parks = (code, element) -> {
      if (element instanceof InvokeInstruction call && call.owner().name().equalsString("jdk/internal/misc/Unsafe")) {
        if (call.name().equalsString("park")) {
          hook(code, "park", "(ZJ)V");
          code.pop();
          return;
        } else if (call.name().equalsString("unpark")) {
          code.checkcast(THREAD_TYPE).invokestatic(ClassDesc.of(CONCURRENT + "locks.LockSupport"), "unpark",
              MethodTypeDesc.of(CD_void, THREAD_TYPE)).pop();
          return;
        }
      }
      code.with(element);
    };
    everywhere(Redirects.CLOCKS.and(Redirects.THREADS).andThen(parks).andThen(Emit.perProcess("common")), CONCURRENT,
        "ForkJoinPool", "ForkJoinTask", "ForkJoinTask$InterruptibleTask", "CountedCompleter", "DelayScheduler");
    everywhere(Emit.perProcess("ASYNC_POOL"), CONCURRENT, "CompletableFuture", "CompletableFuture$DelayedExecutor");
  }

  /** Runs the same method on the thread that {@code lookup} gives, if that is another. */
  private void forward(String method, String lookup) {
    atEntry(THREAD, method, (code, model) -> {
      intercept(code, lookup, arguments -> arguments.aload(0));
      code.aload(0).ifThen(Opcode.IF_ACMPNE, other -> {
        intercept(other, lookup, arguments -> arguments.aload(0));
        Emit.parameters(other, model);
        other.invokevirtual(THREAD_TYPE, model.methodName().stringValue(), model.methodTypeSymbol());
        Emit.returnFrom(other, model);
      });
    });
  }
}
