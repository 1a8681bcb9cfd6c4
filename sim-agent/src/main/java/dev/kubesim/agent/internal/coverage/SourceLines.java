package dev.kubesim.agent.internal.coverage;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.LineNumber;
import java.lang.reflect.AccessFlag;
import java.util.BitSet;
import java.util.Set;

/** Which lines of a class are counted. */
public final class SourceLines {
  /** The JIT leaves longer methods alone too. They are generated tables, and have no room for more code. */
  public static final int LONGEST_METHOD_BYTES = 8000;

  /** A serialiser runs these once in a JVM, in whichever run first needs the constants. */
  private static final Set<String> OF_EVERY_ENUM = Set.of("<clinit>", "<init>", "$values", "values", "valueOf");

  private SourceLines() {}

  /** Such as {@code com/example/Shop.java}. */
  public static String fileOf(ClassModel type) {
    String name = type.thisClass().asInternalName();
    return type.findAttribute(Attributes.sourceFile())
        .map(source -> name.substring(0, name.lastIndexOf('/') + 1) + source.sourceFile().stringValue()).orElse(name);
  }

  public static boolean counts(ClassModel type, MethodModel method) {
    String name = method.methodName().stringValue();
    boolean byTheCompiler = method.flags().has(AccessFlag.SYNTHETIC) && !name.contains("lambda$");
    return !byTheCompiler && !type.flags().has(AccessFlag.SYNTHETIC)
        && !(type.flags().has(AccessFlag.ENUM) && OF_EVERY_ENUM.contains(name))
        && method.code().orElse(null) instanceof CodeAttribute code && code.codeLength() <= LONGEST_METHOD_BYTES
        && code.findAttribute(Attributes.lineNumberTable()).isPresent();
  }

  /** Those that a run could reach. */
  public static BitSet of(ClassModel type) {
    BitSet lines = new BitSet();
    for (MethodModel method : type.methods()) {
      if (counts(type, method)) {
        for (CodeElement element : method.code().orElseThrow()) {
          if (element instanceof LineNumber number && number.line() > 0) {
            lines.set(number.line());
          }
        }
      }
    }
    return lines;
  }
}
