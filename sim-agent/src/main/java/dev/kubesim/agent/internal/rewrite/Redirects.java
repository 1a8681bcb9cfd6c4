package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.ProcessHooks;
import dev.kubesim.agent.internal.boot.RandomHooks;
import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.agent.internal.boot.ThreadHooks;
import dev.kubesim.agent.internal.boot.TimeHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends calls of native or final JDK methods, which cannot be changed themselves, to their stand-ins. */
final class Redirects implements CodeTransform {
  /** For a method that a call may name through any subclass. */
  private static final String ANY = "";
  private static final String OBJECT = "java/lang/Object";
  private static final String SYSTEM = "java/lang/System";
  private static final String THREAD = "java/lang/Thread";

  static final Redirects CLOCKS = new Redirects(
      new Call(SYSTEM, "nanoTime", "()J", null, TimeHooks.class, "nanoTime"),
      new Call(SYSTEM, "currentTimeMillis", "()J", null, TimeHooks.class, "currentTimeMillis"));
  static final Redirects WAITS = new Redirects(
      new Call(ANY, "wait", "()V", OBJECT, ThreadHooks.class, "await"),
      new Call(ANY, "wait", "(J)V", OBJECT, ThreadHooks.class, "await"),
      new Call(ANY, "wait", "(JI)V", OBJECT, ThreadHooks.class, "await"));
  static final Redirects CLEANERS = new Redirects(new Call("java/lang/ref/Cleaner", "register",
      "(Ljava/lang/Object;Ljava/lang/Runnable;)Ljava/lang/ref/Cleaner$Cleanable;", "java/lang/ref/Cleaner",
      ProcessHooks.class, "register"));
  static final Redirects THREAD_IDS = new Redirects(
      new Call(THREAD, "threadId", "()J", THREAD, ThreadHooks.class, "threadId"),
      new Call("java/lang/VirtualThread", "threadId", "()J", THREAD, ThreadHooks.class, "threadId"),
      new Call(THREAD, "getId", "()J", THREAD, ThreadHooks.class, "threadId"));
  static final Redirects THREADS = THREAD_IDS.and(new Redirects(
      new Call(ANY, "currentThread", "()Ljava/lang/Thread;", null, ThreadHooks.class, "currentThread"),
      new Call("java/lang/Runtime", "availableProcessors", "()I", "java/lang/Runtime", ThreadHooks.class,
          "availableProcessors")));
  static final Redirects IDENTITY_HASHES =
      new Redirects(new Call(SYSTEM, "identityHashCode", "(Ljava/lang/Object;)I", null,
          RandomHooks.class, "identityHashCode"));

  /** For every class of an application, libraries included. */
  static final Redirects LIBRARY = CLOCKS.and(WAITS).and(CLEANERS).and(THREADS).and(IDENTITY_HASHES).and(new Redirects(
      new Call(THREAD, "onSpinWait", "()V", null, ThreadHooks.class, "onSpinWait"),
      new Call("java/lang/Class", "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;", null,
          StaticHooks.class, "forName")));
  static final Redirects APPLICATION = LIBRARY.and(new Redirects(
      new Call(ANY, "notify", "()V", OBJECT, ThreadHooks.class, "signal"),
      new Call(ANY, "notifyAll", "()V", OBJECT, ThreadHooks.class, "signalAll"),
      new Call(THREAD, "holdsLock", "(Ljava/lang/Object;)Z", null, ThreadHooks.class, "holdsLock")));

  /** Gives an object its identity hash just before anything asks for its hash code. */
  static final CodeTransform HASH_CODES = (code, element) -> {
    if (element instanceof InvokeInstruction call && call.opcode() != Opcode.INVOKESTATIC
        && call.name().equalsString("hashCode") && call.type().equalsString("()I")) {
      if (call.opcode() == Opcode.INVOKESPECIAL && call.owner().name().equalsString(OBJECT)) {
        Emit.hook(code, RandomHooks.class, "identityHashCode", "(Ljava/lang/Object;)I");
        return;
      }
      code.dup();
      Emit.hook(code, RandomHooks.class, "identify", "(Ljava/lang/Object;)V");
    }
    code.with(element);
  };

  private final List<Call> calls;
  private final Map<String, List<Call>> byName;

  Redirects(Call... calls) {
    this.calls = List.of(calls);
    this.byName = this.calls.stream().collect(Collectors.groupingBy(Call::name));
  }

  Redirects and(Redirects more) {
    return new Redirects(Stream.concat(calls.stream(), more.calls.stream()).toArray(Call[]::new));
  }

  boolean covers(MemberRefEntry member) {
    return find(member) != null;
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction invoke) {
      Call call = find(invoke.method());
      if (call != null && (call.receiver() == null) == (invoke.opcode() == Opcode.INVOKESTATIC)) {
        Emit.hook(code, call.hooks(), call.hook(), call.hookDescriptor());
        return;
      }
    } else if (element instanceof InvokeDynamicInstruction dynamic && mentionsACall(dynamic)) {
      // A method reference such as System::nanoTime is not a call, but a constant given to the lambda factory.
      List<ConstantDesc> arguments = new ArrayList<>(dynamic.bootstrapArgs());
      arguments.replaceAll(this::redirect);
      if (!arguments.equals(dynamic.bootstrapArgs())) {
        code.invokedynamic(DynamicCallSiteDesc.of(dynamic.bootstrapMethod(), dynamic.name().stringValue(),
            dynamic.typeSymbol(), arguments.toArray(ConstantDesc[]::new)));
        return;
      }
    }
    code.with(element);
  }

  private boolean mentionsACall(InvokeDynamicInstruction dynamic) {
    return dynamic.invokedynamic().bootstrap().arguments().stream()
        .anyMatch(argument -> argument instanceof MethodHandleEntry handle && covers(handle.reference()));
  }

  private ConstantDesc redirect(ConstantDesc argument) {
    if (argument instanceof DirectMethodHandleDesc handle) {
      for (Call call : calls) {
        if (handle.owner().descriptorString().equals("L" + call.owner() + ";")
            && handle.methodName().equals(call.name()) && handle.lookupDescriptor().equals(call.descriptor())) {
          return MethodHandleDesc.ofMethod(DirectMethodHandleDesc.Kind.STATIC, Emit.describe(call.hooks()), call.hook(),
              MethodTypeDesc.ofDescriptor(call.hookDescriptor()));
        }
      }
    }
    return argument;
  }

  private @Nullable Call find(MemberRefEntry member) {
    for (Call call : byName.getOrDefault(member.name().stringValue(), List.of())) {
      if (member.type().equalsString(call.descriptor())
          && (call.owner().equals(ANY) || member.owner().name().equalsString(call.owner()))) {
        return call;
      }
    }
    return null;
  }

  /** A method, and the hook that takes its place. The receiver is null for a static method. */
  record Call(String owner, String name, String descriptor, @Nullable String receiver, Class<?> hooks,
      String hook) {
    String hookDescriptor() {
      return receiver == null ? descriptor : "(L" + receiver + ";" + descriptor.substring(1);
    }
  }
}
