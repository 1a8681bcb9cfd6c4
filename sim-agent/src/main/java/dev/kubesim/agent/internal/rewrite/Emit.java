package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_Object;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.StaticHooks;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Small pieces of bytecode that the rewriters share. */
final class Emit {
  /** A large application calls the same few hooks from millions of places. Text is the one key that is never seeded. */
  private static final Map<String, ClassDesc> OWNERS = new ConcurrentHashMap<>();
  private static final Map<String, MethodTypeDesc> TYPES = new ConcurrentHashMap<>();

  private Emit() {}

  /** Calls a method of {@link Hooks}. */
  static void hook(CodeBuilder code, String name, String descriptor) {
    hook(code, Hooks.class, name, descriptor);
  }

  /** Calls a static method of a topic's hooks. */
  static void hook(CodeBuilder code, Class<?> hooks, String name, String descriptor) {
    code.invokestatic(OWNERS.computeIfAbsent(hooks.getName(), ClassDesc::of), name,
        TYPES.computeIfAbsent(descriptor, MethodTypeDesc::ofDescriptor));
  }

  /** One after the other. Even a transform that changes nothing would be handed every instruction. */
  static CodeTransform chain(CodeTransform... transforms) {
    CodeTransform whole = CodeTransform.ACCEPT_ALL;
    for (CodeTransform next : transforms) {
      if (next != CodeTransform.ACCEPT_ALL) {
        whole = whole == CodeTransform.ACCEPT_ALL ? next : whole.andThen(next);
      }
    }
    return whole;
  }

  /** Calls an abstract method of a topic's hooks on what {@code arguments} pushes. */
  static void intercept(CodeBuilder code, Class<?> hooks, String name, Consumer<CodeBuilder> arguments) {
    Method method = Arrays.stream(hooks.getDeclaredMethods()).filter(m -> m.getName().equals(name)).findAny()
        .orElseThrow(() -> new IllegalArgumentException(name));
    code.getstatic(describe(hooks), "installed", describe(hooks));
    arguments.accept(code);
    code.invokevirtual(describe(hooks), name, MethodTypeDesc.of(describe(method.getReturnType()),
        Arrays.stream(method.getParameterTypes()).map(Emit::describe).toList()));
  }

  static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  static boolean isStatic(MethodModel method) {
    return method.flags().has(AccessFlag.STATIC);
  }

  /** Pushes the method's parameters, without its receiver. */
  static void parameters(CodeBuilder code, MethodModel method) {
    MethodTypeDesc type = method.methodTypeSymbol();
    for (int i = 0; i < type.parameterCount(); i++) {
      code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
    }
  }

  static void returnFrom(CodeBuilder code, MethodModel method) {
    code.return_(TypeKind.from(method.methodTypeSymbol().returnType()));
  }

  static void transform(ClassBuilder out, MethodModel method, CodeTransform transform) {
    out.transformMethod(method, MethodTransform.transformingCode(transform));
  }

  static CodeTransform atEntry(Consumer<CodeBuilder> prologue) {
    return new CodeTransform() {
      @Override
      public void atStart(CodeBuilder code) {
        prologue.accept(code);
      }

      @Override
      public void accept(CodeBuilder code, CodeElement element) {
        code.with(element);
      }
    };
  }

  static CodeTransform beforeReturn(Consumer<CodeBuilder> epilogue) {
    return (code, element) -> {
      if (element instanceof ReturnInstruction) {
        epilogue.accept(code);
      }
      code.with(element);
    };
  }

  /** Runs {@code epilogue} however the method ends. */
  static CodeTransform around(Consumer<CodeBuilder> prologue, Consumer<CodeBuilder> epilogue) {
    Label[] start = new Label[1];
    return beforeReturn(epilogue).andThen(atEntry(code -> {
      prologue.accept(code);
      start[0] = code.newBoundLabel();
    })).andThen(CodeTransform.endHandler(code -> {
      code.exceptionCatchAll(start[0], code.newBoundLabel(), code.newBoundLabel());
      epilogue.accept(code);
      code.athrow();
    }));
  }

  /** Makes each read of the named static field give the running process's own value. */
  static CodeTransform perProcess(String field) {
    return filterReads(field, "perProcess");
  }

  /** See {@link StaticHooks#perProcessAlways}. */
  static CodeTransform perProcessAlways(String field) {
    return filterReads(field, "perProcessAlways");
  }

  private static CodeTransform filterReads(String field, String hook) {
    return (code, element) -> {
      code.with(element);
      if (element instanceof FieldInstruction read && read.opcode() == Opcode.GETSTATIC
          && read.name().equalsString(field)) {
        code.loadConstant(read.owner().asInternalName() + "." + field);
        hook(code, StaticHooks.class, hook, "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;");
        code.checkcast(read.typeSymbol());
      }
    };
  }

  static void box(CodeBuilder code, ClassDesc type) {
    if (type.isPrimitive()) {
      code.invokestatic(wrapper(type), "valueOf", MethodTypeDesc.of(wrapper(type), type));
    }
  }

  static void unbox(CodeBuilder code, ClassDesc type) {
    if (type.isPrimitive()) {
      code.checkcast(wrapper(type)).invokevirtual(wrapper(type), type.displayName() + "Value", MethodTypeDesc.of(type));
    } else if (!type.equals(CD_Object)) {
      code.checkcast(type);
    }
  }

  private static ClassDesc wrapper(ClassDesc primitive) {
    String name = primitive.displayName();
    return ClassDesc.of("java.lang", switch (name) {
      case "int" -> "Integer";
      case "char" -> "Character";
      default -> Character.toUpperCase(name.charAt(0)) + name.substring(1);
    });
  }
}
