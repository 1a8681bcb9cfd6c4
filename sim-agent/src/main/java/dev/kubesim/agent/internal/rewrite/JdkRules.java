package dev.kubesim.agent.internal.rewrite;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** One topic's changes to the JDK. A subclass lists them in its constructor. */
public abstract class JdkRules {
  static final String VIRTUAL = "java.lang.VirtualThread";
  static final String CONCURRENT = "java.util.concurrent.";
  static final String INSIDE = "inside";
  static final String INSIDE_PROCESS = "insideProcess";

  private final Class<?> hooks;
  private final List<JdkRule> rules = new ArrayList<>();

  JdkRules(Class<?> hooks) {
    this.hooks = hooks;
  }

  final List<JdkRule> rules() {
    return rules;
  }

  /** Calls a static method of the topic's hooks on what is on the stack. */
  final void hook(CodeBuilder code, String name, String descriptor) {
    Emit.hook(code, hooks, name, descriptor);
  }

  /** Calls an abstract method of the topic's hooks on what {@code arguments} pushes. */
  final void intercept(CodeBuilder code, String name, Consumer<CodeBuilder> arguments) {
    Emit.intercept(code, hooks, name, arguments);
  }

  final void divert(String className, String method, String condition, String target) {
    divert(className, method, condition, target, Emit::parameters);
  }

  /** When {@code condition} holds, the topic's {@code target} runs in place of the method. */
  final void divert(String className, String method, String condition, String target,
      BiConsumer<CodeBuilder, MethodModel> arguments) {
    when(className, method, condition, (code, model) -> {
      intercept(code, target, stack -> arguments.accept(stack, model));
      Emit.returnFrom(code, model);
    });
  }

  final void when(String className, String method, String condition, BiConsumer<CodeBuilder, MethodModel> body) {
    when(className, method, code -> Emit.hook(code, condition, "()Z"), body);
  }

  final void when(String className, String method, Consumer<CodeBuilder> condition,
      BiConsumer<CodeBuilder, MethodModel> body) {
    atEntry(className, method, (code, model) -> {
      condition.accept(code);
      code.ifThen(block -> body.accept(block, model));
    });
  }

  final void atEntry(String className, String method, BiConsumer<CodeBuilder, MethodModel> prologue) {
    rules.add(new JdkRule(className, method, model -> Emit.atEntry(code -> prologue.accept(code, model))));
  }

  /** Runs a method outside the simulation, by having it call itself. For work that a JVM does only once. */
  final void unsimulated(String className, String method) {
    unsimulated(className, method, code -> Emit.hook(code, INSIDE, "()Z"));
  }

  /** The {@code condition} must be false outside the simulation. */
  final void unsimulated(String className, String method, Consumer<CodeBuilder> condition) {
    when(className, method, condition, (code, model) -> {
      Emit.hook(code, "suspend", "()V");
      Label start = code.newBoundLabel();
      if (!Emit.isStatic(model)) {
        code.aload(0);
      }
      Emit.parameters(code, model);
      code.invoke(Emit.isStatic(model) ? Opcode.INVOKESTATIC : Opcode.INVOKESPECIAL, ClassDesc.of(className),
          model.methodName().stringValue(), model.methodTypeSymbol(), false);
      Label end = code.newBoundLabel();
      Emit.hook(code, "resume", "()V");
      Emit.returnFrom(code, model);
      code.exceptionCatchAll(start, end, code.newBoundLabel());
      Emit.hook(code, "resume", "()V");
      code.athrow();
    });
  }

  final void in(String className, String method, CodeTransform change) {
    rules.add(new JdkRule(className, method, model -> change));
  }

  /** Changes the methods that mention a field, but for the class's initialiser. It must have one. */
  final void usersOf(String className, String field, CodeTransform change) {
    rules.add(new JdkRule(className, JdkRule.USERS_OF + field, model -> change));
  }

  final void changeEach(String className, String method, Function<MethodModel, CodeTransform> change) {
    rules.add(new JdkRule(className, method, change));
  }

  final void everywhere(CodeTransform change, String prefix, String... classNames) {
    for (String name : classNames) {
      in(prefix + name, "", change);
    }
  }
}
