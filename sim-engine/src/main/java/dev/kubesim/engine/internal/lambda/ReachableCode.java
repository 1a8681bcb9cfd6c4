package dev.kubesim.engine.internal.lambda;

import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The user's own code that some lambdas or classes can run, and what it asks of libraries and of static fields. */
public final class ReachableCode {
  /** A call of a method that a library has, or whose code cannot be told. */
  record Call(String owner, String name, boolean isAbstract) {}

  /** A static field, by the class that declares it. */
  record Field(String owner, String name) {
    @Override
    public String toString() {
      return owner.substring(Math.max(owner.lastIndexOf('/'), owner.lastIndexOf('$')) + 1) + "." + name;
    }
  }

  /** A method, or the part of a static initialiser that sets one field. */
  record Body(List<Instruction> code, boolean isInitialiser) {}

  private final OwnClasses classes;
  private final boolean entersSerialisable;
  private final Set<String> seen = new HashSet<>();
  private final Deque<Body> pending = new ArrayDeque<>();
  final List<Body> bodies = new ArrayList<>();
  final Set<Call> calls = new LinkedHashSet<>();
  final Set<Field> read = new LinkedHashSet<>();
  final Set<Field> written = new LinkedHashSet<>();
  final Set<String> strings = new LinkedHashSet<>();
  final List<Object> captured = new ArrayList<>();

  private ReachableCode(OwnClasses classes, boolean entersSerialisable) {
    this.classes = classes;
    this.entersSerialisable = entersSerialisable;
  }

  /** Each root is a lambda, an object that stands in for one, or a class. */
  public static ReachableCode from(OwnClasses classes, List<?> roots) {
    ReachableCode code = new ReachableCode(classes, true);
    roots.forEach(code::addRoot);
    return code.complete();
  }

  static ReachableCode from(OwnClasses classes, InvokeInstruction call) {
    ReachableCode code = new ReachableCode(classes, true);
    code.follow(call, false);
    return code.complete();
  }

  /** What these test classes do in their own JVM, and so not the lambdas that they send to a worker. */
  public static ReachableCode ofTests(OwnClasses classes, List<Class<?>> tests) {
    ReachableCode code = new ReachableCode(classes, false);
    for (Class<?> test : tests) {
      for (Class<?> type = test; type != null; type = type.getEnclosingClass()) {
        code.addClass(OwnClasses.nameOf(type));
      }
    }
    return code.complete();
  }

  /** Empty for anything but a serialisable lambda or method reference. */
  static Optional<SerializedLambda> described(Object code) {
    if (!code.getClass().isHidden()) {
      return Optional.empty();
    }
    try {
      Method replacement = code.getClass().getDeclaredMethod("writeReplace");
      return replacement.trySetAccessible()
          ? Optional.of((SerializedLambda) replacement.invoke(code))
          : Optional.empty();
    } catch (ReflectiveOperationException notSerialisable) {
      return Optional.empty();
    }
  }

  private void addRoot(Object root) {
    SerializedLambda lambda = described(root).orElse(null);
    if (root instanceof String text) {
      strings.add(text);
    } else if (lambda == null) {
      addClass(OwnClasses.nameOf(root instanceof Class<?> type ? type : root.getClass()));
    } else {
      addMethod(lambda.getImplClass(), lambda.getImplMethodName(), lambda.getImplMethodSignature());
      for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
        Object value = lambda.getCapturedArg(i);
        if (value != null) {
          captured.add(value);
          addRoot(value);
        }
      }
    }
  }

  /** Whoever gets an object may call any of its methods. */
  private void addClass(String name) {
    for (ClassModel model : classes.lineage(name)) {
      for (MethodModel method : model.methods()) {
        if (!method.flags().has(AccessFlag.SYNTHETIC) && !method.methodName().equalsString("<clinit>")) {
          add(model, method);
        }
      }
    }
  }

  private void addMethod(String owner, String name, String type) {
    if (name.equals("<init>")) {
      addClass(owner);
    }
    for (ClassModel model : classes.lineage(owner)) {
      for (MethodModel method : model.methods()) {
        if (method.methodName().equalsString(name) && method.methodType().equalsString(type)) {
          if (method.code().isEmpty()) {
            calls.add(new Call(owner, name, true));
          }
          add(model, method);
          return;
        }
      }
    }
    calls.add(new Call(classes.libraryBehind(owner), name, false));
  }

  private void add(ClassModel model, MethodModel method) {
    if (seen.add(model.thisClass().asInternalName() + "." + method.methodName() + method.methodType())) {
      pending.add(new Body(OwnClasses.code(method), false));
    }
  }

  private ReachableCode complete() {
    while (!pending.isEmpty()) {
      Body body = pending.remove();
      bodies.add(body);
      body.code().forEach(instruction -> follow(instruction, body.isInitialiser()));
    }
    return this;
  }

  private void follow(Instruction instruction, boolean inInitialiser) {
    switch (instruction) {
      case InvokeInstruction call ->
        addMethod(call.owner().asInternalName(), call.name().stringValue(), call.type().stringValue());
      case InvokeDynamicInstruction dynamic -> {
        if (entersSerialisable || !dynamic.bootstrapMethod().methodName().equals("altMetafactory")) {
          dynamic.bootstrapArgs().forEach(this::follow);
        }
      }
      case ConstantInstruction.LoadConstantInstruction constant -> {
        if (entersSerialisable && constant.constantEntry() instanceof ClassEntry type) {
          addClass(type.asInternalName());
        }
        follow(constant.constantValue());
      }
      case FieldInstruction access -> fieldOf(classes, access).ifPresent(field -> {
        if (access.opcode() == Opcode.GETSTATIC && read.add(field)) {
          addInitialiser(field);
        } else if (access.opcode() == Opcode.PUTSTATIC && !inInitialiser) {
          written.add(field);
        }
      });
      default -> {
        // It leads to no other code.
      }
    }
  }

  private void follow(ConstantDesc constant) {
    if (constant instanceof String text) {
      strings.add(text);
    } else if (constant instanceof DirectMethodHandleDesc handle && handle.lookupDescriptor().startsWith("(")) {
      String owner = handle.owner().descriptorString();
      addMethod(owner.substring(1, owner.length() - 1), handle.methodName(), handle.lookupDescriptor());
    }
  }

  /** Empty unless it is a static field that the user wrote. */
  static Optional<Field> fieldOf(OwnClasses classes, FieldInstruction access) {
    for (ClassModel model : classes.lineage(access.owner().asInternalName())) {
      for (FieldModel field : model.fields()) {
        if (field.fieldName().equalsString(access.name().stringValue())) {
          return field.flags().has(AccessFlag.STATIC) && !field.flags().has(AccessFlag.SYNTHETIC)
              && !field.flags().has(AccessFlag.ENUM)
                  ? Optional.of(new Field(model.thisClass().asInternalName(), access.name().stringValue()))
                  : Optional.empty();
        }
      }
    }
    return Optional.empty();
  }

  private void addInitialiser(Field field) {
    List<Instruction> code = classes.model(field.owner()).orElseThrow().methods().stream()
        .filter(method -> method.methodName().equalsString("<clinit>")).findFirst().map(OwnClasses::code)
        .orElse(List.of());
    int from = 0;
    for (int i = 0; i < code.size(); i++) {
      if (code.get(i) instanceof FieldInstruction store && store.opcode() == Opcode.PUTSTATIC) {
        if (store.name().equalsString(field.name())) {
          pending.add(new Body(code.subList(from, i), true));
        }
        from = i + 1;
      }
    }
  }
}
