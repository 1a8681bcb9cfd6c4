package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.kubesim.agent.internal.Patch;
import dev.kubesim.agent.internal.boot.StaticHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The bytecode for each kind of {@link Patch}. */
final class Patches {
  private Patches() {}

  static CodeTransform transform(Patch patch, MethodModel method) {
    String name = method.methodName().stringValue();
    MethodTypeDesc type = method.methodTypeSymbol();
    return switch (patch) {
      case Patch.OnEntry entry when entry.method().equals(name) && !Emit.isStatic(method) -> Emit.atEntry(code -> {
        code.aload(0);
        if (type.parameterCount() > 0 && !type.parameterType(0).isPrimitive()) {
          code.aload(1);
        } else {
          code.aconst_null();
        }
        call(code, entry.hook(), CD_void, CD_Object, CD_Object);
      });
      case Patch.OnReturn exit when exit.method().equals(name) && !type.returnType().isPrimitive() ->
        Emit.beforeReturn(code -> call(code.dup(), exit.hook(), CD_void, CD_Object));
      case Patch.OnThrow thrown when thrown.method().equals(name) -> onThrow(thrown.hook());
      // Behind a branch, so that the old body is not dead code, whose locals the debug tables would still name.
      case Patch.Result result when result.method().equals(name) -> Emit.atEntry(code -> code.iconst_1()
          .ifThen(always -> call(always, result.hook(), CD_Object).checkcast(type.returnType()).areturn()));
      case Patch.Substitute substitute when substitute.method().equals(name) -> Emit.atEntry(code -> code.iconst_1()
          .ifThen(always -> call(always.loadConstant(type.returnType()), substitute.hook(), CD_Object, CD_Object)
              .checkcast(type.returnType()).areturn()));
      case Patch.ShortCut cut -> cut.method().equals(name) && type.parameterCount() == cut.arguments()
          ? shortCut(cut, method)
          : CodeTransform.ACCEPT_ALL;
      case Patch.FieldValue field -> (code, element) -> {
        if (element instanceof FieldInstruction read && read.opcode() == Opcode.GETFIELD
            && read.name().equalsString(field.field())) {
          call(code.pop(), field.hook(), CD_Object).checkcast(read.typeSymbol());
        } else {
          code.with(element);
        }
      };
      case Patch.Creation creation -> (code, element) -> {
        code.with(element);
        if (element instanceof InvokeInstruction made && made.name().equalsString(ConstantDescs.INIT_NAME)
            && made.typeSymbol().parameterCount() == 0
            && made.owner().asSymbol().equals(ClassDesc.of(creation.created()))) {
          call(code, creation.hook(), CD_Object, CD_Object).checkcast(made.owner());
        }
      };
      case Patch.Replaced _,Patch.Interleaved _ -> CodeTransform.ACCEPT_ALL;
      case Patch.Call instead -> (code, element) -> {
        if (element instanceof InvokeInstruction made && made.name().equalsString(instead.called())
            && made.opcode() != Opcode.INVOKESTATIC && made.typeSymbol().parameterCount() == 1
            && !Emit.isStatic(method)) {
          call(code.aload(0).dup_x2().pop(), instead.hook(), CD_Object, CD_Object, CD_Object, CD_Object)
              .checkcast(made.typeSymbol().returnType());
        } else {
          code.with(element);
        }
      };
      case Patch.BusyWait wait -> wait.method().equals(name) ? pausing() : CodeTransform.ACCEPT_ALL;
      case Patch.OneTime once -> once.method().equals(name) ? oneTime() : CodeTransform.ACCEPT_ALL;
      case Patch.PerProcess field -> Emit.perProcessAlways(field.field());
      case Patch.Remembered pure when pure.method().equals(name) && Emit.isStatic(method)
          && (type.equals(MethodTypeDesc.of(CD_String, CD_String))
              || type.equals(MethodTypeDesc.of(CD_String, CD_String.arrayType()))) ->
        remembered(pure.className() + "#" + name);
      case Patch.Remembered _,Patch.OnEntry _,Patch.OnReturn _,Patch.OnThrow _,Patch.Result _,Patch.Substitute _ ->
        CodeTransform.ACCEPT_ALL;
    };
  }

  private static CodeTransform shortCut(Patch.ShortCut cut, MethodModel method) {
    return Emit.atEntry(code -> {
      int result = code.allocateLocal(TypeKind.REFERENCE);
      Emit.parameters(code, method);
      call(code, cut.hook(), CD_Object, Collections.nCopies(cut.arguments(), CD_Object).toArray(ClassDesc[]::new));
      code.dup().astore(result).ifThen(Opcode.IFNONNULL,
          known -> known.aload(result).checkcast(method.methodTypeSymbol().returnType()).areturn());
    });
  }

  private static CodeTransform onThrow(String hook) {
    return CodeTransform.endHandler(code -> {
      code.exceptionCatch(code.startLabel(), code.newBoundLabel(), code.newBoundLabel(), ConstantDescs.CD_Exception);
      call(code.dup(), hook, CD_void, CD_Object).athrow();
    });
  }

  private static CodeTransform oneTime() {
    return Emit.around(code -> Emit.hook(code.iconst_1(), "oneTime", "(I)V"),
        code -> Emit.hook(code.iconst_m1(), "oneTime", "(I)V"));
  }

  static boolean reportsEntry(List<Patch> patches, MethodModel method) {
    return patches.stream()
        .anyMatch(patch -> patch instanceof Patch.OnEntry entry && method.methodName().equalsString(entry.method()));
  }

  static boolean replaces(Patch.Replaced patch, MemberRefEntry method) {
    return method.name().equalsString(patch.method())
        && method.owner().name().equalsString(patch.className().replace('.', '/'));
  }

  static CodeTransform replacing(List<Patch.Replaced> patches) {
    return (code, element) -> {
      if (element instanceof InvokeInstruction call && call.opcode() == Opcode.INVOKESTATIC
          && call.typeSymbol().parameterCount() == 1) {
        for (Patch.Replaced patch : patches) {
          if (replaces(patch, call.method())) {
            call(code, patch.hook(), CD_Object, CD_Object).checkcast(call.typeSymbol().returnType());
            return;
          }
        }
      }
      code.with(element);
    };
  }

  private static CodeTransform pausing() {
    Set<Label> passed = new HashSet<>();
    return (code, element) -> {
      if (element instanceof LabelTarget target) {
        passed.add(target.label());
      } else if (element instanceof BranchInstruction branch && passed.contains(branch.target())) {
        code.loadConstant(TimeUnit.MILLISECONDS.toNanos(10)).invokestatic(ClassDesc.of(LockSupport.class.getName()),
            "parkNanos", MethodTypeDesc.of(CD_void, CD_long));
        // An interrupted thread does not park.
        Emit.hook(code, "loop", "()V");
      }
      code.with(element);
    };
  }

  private static CodeTransform remembered(String method) {
    int[] argument = new int[1];
    return Emit.atEntry(code -> {
      argument[0] = code.allocateLocal(TypeKind.REFERENCE);
      int result = code.allocateLocal(TypeKind.REFERENCE);
      code.aload(0).astore(argument[0]).loadConstant(method).aload(0);
      Emit.hook(code, StaticHooks.class, "recall", "(Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/String;");
      code.dup().astore(result).ifThen(Opcode.IFNONNULL, known -> known.aload(result).areturn());
    }).andThen(Emit.beforeReturn(code -> Emit.hook(code.dup().loadConstant(method).aload(argument[0]),
        StaticHooks.class, "remember", "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/Object;)V")));
  }

  private static CodeBuilder call(CodeBuilder code, String hook, ClassDesc result, ClassDesc... parameters) {
    int split = hook.indexOf('#');
    return code.invokestatic(ClassDesc.of(hook.substring(0, split)), hook.substring(split + 1),
        MethodTypeDesc.of(result, parameters));
  }
}
