package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.Hooks;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts the JDK's TLS, HTTP and zip code on the simulation's clock and threads, and applies {@link HttpRules}. It
 * works as each class loads, since there are hundreds, and most workers never need one.
 */
public final class HttpRewriter implements ClassFileTransformer {
  private static final List<String> PACKAGES = List.of("jdk/internal/net/http/", "sun/net/httpserver/",
      "sun/net/www/http/", "sun/net/www/protocol/http", "sun/security/ssl/", "jdk/nio/zipfs/");

  private final Map<String, List<JdkRule>> rulesByClass = new HashMap<>();

  private HttpRewriter() {
    for (JdkRule rule : new HttpRules().rules()) {
      rulesByClass.computeIfAbsent(rule.className().replace('.', '/'), _ -> new ArrayList<>()).add(rule);
    }
  }

  /** Gives the agent what its sockets need of the JDK. */
  public static void openInternals(Instrumentation instrumentation) {
    Set<Module> agent = Set.of(HttpRewriter.class.getModule());
    instrumentation.redefineModule(Object.class.getModule(), Set.of(),
        Map.of("sun.net", agent, "sun.net.www.http", agent), Map.of("java.net", agent), Set.of(), Map.of());
  }

  /** Call it after other rewriting: a class that loads while another is being rewritten is shown to no transformer. */
  public static void install(Instrumentation instrumentation) throws UnmodifiableClassException {
    HttpRewriter rewriter = new HttpRewriter();
    // Before it is registered, so that nothing which it needs is still to be loaded.
    rewriter.covers(Object.class.getName());
    instrumentation.addTransformer(rewriter, true);
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (rewriter.covers(loaded.getName().replace('.', '/')) && instrumentation.isModifiableClass(loaded)) {
        instrumentation.retransformClasses(loaded);
      }
    }
  }

  private boolean covers(String name) {
    for (String prefix : PACKAGES) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return rulesByClass.containsKey(name);
  }

  @Override
  public byte @Nullable [] transform(Module module, @Nullable ClassLoader loader, @Nullable String name,
      @Nullable Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (name == null || !module.isNamed() || !covers(name)) {
      return null;
    }
    // Loading happens in one run only, so nothing that it does may count as the simulated thread's.
    Thread simulated = Hooks.inside() ? Hooks.running : null;
    if (simulated != null) {
      Hooks.running = null;
    }
    try {
      return rewrite(name, bytes);
    } catch (RuntimeException | LinkageError e) {
      // The JVM would swallow an exception, and the class would then run on the real clock. This fails to load.
      System.err.println("kubesim's agent does not support this JDK's " + name + ": " + e);
      return new byte[1];
    } finally {
      if (simulated != null) {
        Hooks.running = simulated;
      }
    }
  }

  private byte @Nullable [] rewrite(String name, byte[] bytes) {
    List<JdkRule> rules = rulesByClass.getOrDefault(name, List.of());
    ClassFile files = ClassFile.of(ClassFile.ClassHierarchyResolverOption
        .of(ClassHierarchyResolver.ofResourceParsing(ClassLoader.getPlatformClassLoader()).cached()));
    ClassModel model = files.parse(bytes);
    for (JdkRule rule : rules) {
      if (model.methods().stream().noneMatch(rule::appliesTo)) {
        throw new IllegalStateException("no method " + rule.method());
      }
    }
    if (rules.isEmpty() && !needsRedirects(model)) {
      return null;
    }
    return files.transformClass(model, (out, element) -> {
      if (element instanceof MethodModel method && method.code().isPresent()) {
        CodeTransform change = Redirects.LIBRARY;
        for (JdkRule rule : rules) {
          change = rule.appliesTo(method) ? change.andThen(rule.change().apply(method)) : change;
        }
        Emit.transform(out, method, change);
      } else {
        out.with(element);
      }
    });
  }

  private static boolean needsRedirects(ClassModel model) {
    for (PoolEntry entry : model.constantPool()) {
      if (entry instanceof MemberRefEntry member && Redirects.LIBRARY.covers(member)) {
        return true;
      }
    }
    return false;
  }
}
