package dev.kubesim.engine.scenario;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The lambdas of one class. A compiler names each after its method, its place there and the variables that it captures,
 * so an edit that leaves a lambda alone can still rename it, or give its name to another. Its code says which it is.
 */
final class LambdaNames {
  private static final String PREFIX = "lambda$";

  private final ClassModel model;

  private LambdaNames(ClassModel model) {
    this.model = model;
  }

  /** {@code className} has slashes. */
  static Optional<LambdaNames> of(String className, ClassLoader loader) throws IOException {
    try (InputStream in = loader.getResourceAsStream(className + ".class")) {
      return in == null ? Optional.empty() : Optional.of(new LambdaNames(ClassFile.of().parse(in.readAllBytes())));
    }
  }

  /** Empty if the class has no lambda of this name. */
  Optional<Integer> fingerprintOf(String name) {
    return model.methods().stream().filter(method -> name.startsWith(PREFIX) && method.methodName().equalsString(name))
        .findFirst().map(this::fingerprint);
  }

  /** The name that a saved lambda has now. One whose own code has been edited is known only by its name. */
  String presentName(String saved, int fingerprint) {
    List<String> alike = new ArrayList<>();
    for (PoolEntry entry : model.constantPool()) {
      // The method that deserialises lambdas holds the name of each that it can make.
      if (entry instanceof StringEntry text && fingerprintOf(text.stringValue()).equals(Optional.of(fingerprint))) {
        alike.add(text.stringValue());
      }
    }
    List<String> beside = alike.stream().filter(name -> methodOf(name).equals(methodOf(saved))).toList();
    if (!beside.isEmpty()) {
      return beside.size() == 1 ? beside.getFirst() : saved;
    }
    // Another test may have a copy of it as it was, so one that is still in its place wins.
    return alike.size() == 1 && fingerprintOf(saved).isEmpty() ? alike.getFirst() : saved;
  }

  private static String methodOf(String lambda) {
    return lambda.replaceFirst("(\\$\\p{XDigit}+)?\\$\\d+$", "");
  }

  private int fingerprint(MethodModel method) {
    StringBuilder text = new StringBuilder(method.methodType().stringValue());
    for (CodeElement element : method.code().map(CodeModel::elementList).orElse(List.of())) {
      switch (element) {
        case ConstantInstruction constant -> text.append(describe(constant.constantValue()));
        case FieldInstruction field -> text.append(field.owner().asInternalName()).append(field.name());
        case InvokeInstruction call ->
          text.append(call.owner().asInternalName()).append(call.name()).append(call.type());
        case InvokeDynamicInstruction made -> made.bootstrapArgs().forEach(argument -> text.append(describe(argument)));
        case Instruction other -> text.append(other.opcode());
        default -> {
          // Line numbers and the names of variables are no part of what it does.
        }
      }
    }
    return text.toString().hashCode();
  }

  /** A string may be a Secret's value, of which a saved file may show only the length. */
  private String describe(ConstantDesc constant) {
    return switch (constant) {
      case String text -> "text" + text.length();
      case DirectMethodHandleDesc handle -> fingerprintOf(handle.methodName()).map(String::valueOf)
          .orElse(handle.methodName());
      default -> constant.toString();
    };
  }
}
