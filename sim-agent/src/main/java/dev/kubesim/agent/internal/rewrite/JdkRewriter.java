package dev.kubesim.agent.internal.rewrite;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies {@link JdkRules} once, at start-up, and fails if this JDK lacks anything that a rule names. */
public final class JdkRewriter implements ClassFileTransformer {
  private final Map<String, List<JdkRule>> rulesByClass = new LinkedHashMap<>();
  /** The JVM swallows what a transformer throws. */
  private final List<String> failures = new ArrayList<>();

  private JdkRewriter(List<JdkRules> topics) {
    for (JdkRule rule : topics.stream().flatMap(topic -> topic.rules().stream()).toList()) {
      rulesByClass.computeIfAbsent(rule.className(), name -> new ArrayList<>()).add(rule);
    }
  }

  public static void apply(Instrumentation instrumentation, List<JdkRules> topics)
      throws ClassNotFoundException, UnmodifiableClassException {
    JdkRewriter rewriter = new JdkRewriter(topics);
    // Loading them all now avoids rewriting one later, in the middle of loading something that the rewriter needs.
    List<Class<?>> classes = new ArrayList<>();
    for (String name : rewriter.rulesByClass.keySet()) {
      classes.add(Class.forName(name, false, ClassLoader.getPlatformClassLoader()));
    }
    // It stays registered, so that another agent's retransformation does not undo ours.
    instrumentation.addTransformer(rewriter, true);
    instrumentation.retransformClasses(classes.toArray(Class<?>[]::new));
    if (!rewriter.failures.isEmpty()) {
      throw new IllegalStateException(String.join("; ", rewriter.failures));
    }
  }

  @Override
  public byte @Nullable [] transform(@Nullable ClassLoader loader, String internalName, @Nullable Class<?> redefined,
      ProtectionDomain domain, byte[] bytes) {
    List<JdkRule> rules =
        redefined != null && redefined.getModule().isNamed() ? rulesByClass.get(redefined.getName()) : null;
    if (rules == null) {
      return null;
    }
    try {
      return SavedClasses.save(internalName, rewrite(bytes, rules));
    } catch (RuntimeException | LinkageError e) {
      failures.add(internalName + ": " + e);
      return null;
    }
  }

  private byte[] rewrite(byte[] bytes, List<JdkRule> rules) {
    List<JdkRule> unused = new ArrayList<>(rules);
    byte[] rewritten = ClassFile.of().transformClass(ClassFile.of().parse(bytes), (out, element) -> {
      CodeTransform change = null;
      if (element instanceof MethodModel method && method.code().isPresent()) {
        for (JdkRule rule : rules) {
          if (rule.appliesTo(method)) {
            unused.removeIf(other -> other.method().equals(rule.method()));
            CodeTransform next = rule.change().apply(method);
            change = change == null ? next : change.andThen(next);
          }
        }
        if (change != null) {
          Emit.transform(out, method, change);
          return;
        }
      }
      out.with(element);
    });
    unused.forEach(rule -> failures.add("no method " + rule.className() + "." + rule.method()));
    return rewritten;
  }
}
