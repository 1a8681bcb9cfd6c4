package dev.kubesim.agent.internal.load;

import dev.kubesim.agent.internal.coverage.Probes;
import dev.kubesim.agent.internal.coverage.SourceLines;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives loaded classes the method bodies that their files have now. Each process runs an application's initialisers
 * anew, so nothing is left of the old bodies, unless a shared library has kept what they gave.
 */
public final class BodySwap {
  private BodySwap() {}

  /**
   * Nothing but the bodies of these classes may have changed, and no process may be running.
   *
   * @return false if the loader would go on showing something of the old code, and must not be used again
   */
  public static boolean apply(ApplicationLoader loader, List<String> classNames, Instrumentation instrumentation) {
    try {
      List<ClassDefinition> definitions = new ArrayList<>();
      for (String name : classNames) {
        Class<?> loaded = loader.ifLoaded(name);
        if (loaded != null) {
          byte[] bytes = loader.bytesOf(name);
          if (!loader.shapes().isApplication(name) || mayBeRemembered(ClassFile.of().parse(bytes))) {
            return false;
          }
          definitions.add(new ClassDefinition(loaded, loader.rewriter().rewrite(name, bytes)));
        }
      }
      instrumentation.redefineClasses(definitions.toArray(ClassDefinition[]::new));
      return true;
    } catch (ClassNotFoundException | UnmodifiableClassException | UnsupportedOperationException | LinkageError e) {
      // A new loader either takes the class, or fails where the user is told why.
      return false;
    }
  }

  /** It is its probes that tell whether code has run for a cache, so code without any may have. */
  private static boolean mayBeRemembered(ClassModel type) {
    for (MethodModel method : type.methods()) {
      boolean hasLines = method.code().map(code -> code.findAttribute(Attributes.lineNumberTable()).isPresent())
          .orElse(true);
      if (!hasLines && !method.flags().has(AccessFlag.SYNTHETIC)) {
        return true;
      }
    }
    return type.flags().has(AccessFlag.ENUM) || Probes.hasRunOutsideAProcess(SourceLines.fileOf(type));
  }
}
