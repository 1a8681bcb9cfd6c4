package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.Patch;
import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.agent.internal.statics.Shape;
import dev.kubesim.agent.internal.statics.Shapes;
import java.lang.classfile.AccessFlags;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassHierarchyResolver.ClassHierarchyInfo;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Rewrites the classes of one application as they load. Any number of threads may use an application loader's. */
public final class ClassRewriter {
  private final Shapes shapes;
  private final Libraries libraries;
  private final List<Patch.Replaced> replaced;
  private final List<String> interleaved;
  private final Map<String, List<Patch>> patchesByClass;
  private final ClassFile files;

  /** Reads the class hierarchy from {@code resources}, without loading from it. */
  public ClassRewriter(Shapes shapes, Libraries libraries, ClassLoader resources) {
    this.shapes = shapes;
    this.libraries = libraries;
    this.replaced = libraries.patches().stream().filter(Patch.Replaced.class::isInstance)
        .map(Patch.Replaced.class::cast).toList();
    this.interleaved =
        libraries.patches().stream().filter(Patch.Interleaved.class::isInstance).map(Patch::className).toList();
    this.patchesByClass = libraries.patches().stream().filter(patch -> !(patch instanceof Patch.Interleaved))
        .collect(Collectors.groupingBy(Patch::className));
    // A class may mention optional dependencies that are absent, in code that never runs.
    this.files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver
        .ofResourceParsing(resources).orElse(missing -> ClassHierarchyInfo.ofClass(ConstantDescs.CD_Object))
        .cached(shapes.isShortLived() ? HashMap::new : ConcurrentHashMap::new)));
  }

  public byte[] rewrite(String name, byte[] bytes) {
    try {
      return SavedClasses.save(name.replace('.', '/'), changed(name, bytes));
    } catch (IllegalArgumentException e) {
      throw (ClassFormatError) new ClassFormatError("kubesim cannot rewrite " + name + ": " + e).initCause(e);
    }
  }

  private byte[] changed(String name, byte[] bytes) {
    ClassModel model = files.parse(bytes);
    List<Patch> own = patchesByClass.getOrDefault(name, List.of());
    if (!shapes.isShared(name)) {
      byte[] rewritten = rewriteApplication(model, shapes.declare(name, model), !libraries.frameworks().test(name));
      return own.isEmpty() ? rewritten : patched(files.parse(rewritten), own, false, () -> CodeTransform.ACCEPT_ALL);
    }
    boolean hasPoints = interleaved.stream().anyMatch(name::startsWith);
    return own.isEmpty() && !hasPoints && !needsRewriting(model) ? bytes : rewriteShared(model, own, hasPoints);
  }

  /** Nothing can name a hidden class, so its static fields stay as they are: each process defines its own. */
  public byte[] rewriteHidden(byte[] bytes) {
    ClassModel model = files.parse(bytes);
    return needsRewriting(model) ? rewriteShared(model, List.of(), false) : bytes;
  }

  private byte[] rewriteShared(ClassModel model, List<Patch> own, boolean hasPoints) {
    return patched(model, own, hasPoints,
        () -> Redirects.LIBRARY.andThen(new StaticAccess(shapes, model)).andThen(Patches.replacing(replaced)));
  }

  private byte[] patched(ClassModel model, List<Patch> own, boolean hasPoints, Supplier<CodeTransform> first) {
    return files.transformClass(model, (out, element) -> {
      if (element instanceof MethodModel method && method.code().isPresent()) {
        CodeTransform change = first.get();
        for (Patch patch : own) {
          change = change.andThen(Patches.transform(patch, method));
        }
        if (hasPoints) {
          SwitchPoints points = SwitchPoints.inLibrary(model, method, Patches.reportsEntry(own, method));
          points.write(out, points.inBody().andThen(change));
        } else {
          Emit.transform(out, method, change);
        }
      } else {
        out.with(element);
      }
    });
  }

  private boolean needsRewriting(ClassModel library) {
    for (PoolEntry entry : library.constantPool()) {
      if (entry instanceof FieldRefEntry field
          ? !shapes.isShared(field.owner().asInternalName().replace('/', '.'))
          : entry instanceof MemberRefEntry method && (Redirects.LIBRARY.covers(method)
              || replaced.stream().anyMatch(patch -> Patches.replaces(patch, method)))) {
        return true;
      }
    }
    return false;
  }

  private byte[] rewriteApplication(ClassModel model, Shape shape, boolean preemptible) {
    // Before Java 8, an interface could not have the static method that its initialiser becomes.
    boolean isTooOld = shape.isPerProcess() && model.flags().has(AccessFlag.INTERFACE)
        && model.majorVersion() < ClassFile.JAVA_8_VERSION;
    return files.transformClass(model, (out, element) -> {
      // JaCoCo calls its own method once in a JVM, so that must not count as the work of a process.
      if (element instanceof MethodModel method && method.code().isPresent()
          && !method.methodName().equalsString("$jacocoInit")) {
        rewriteMethod(out, model, shape, method, preemptible);
      } else if (isTooOld && element instanceof ClassFileVersion) {
        out.withVersion(ClassFile.JAVA_8_VERSION, 0);
      } else if (isTooOld && element instanceof AccessFlags flags) {
        out.withFlags((flags.flagsMask() | ClassFile.ACC_ABSTRACT) & ~ClassFile.ACC_SUPER);
      } else {
        out.with(element);
      }
    });
  }

  private void rewriteMethod(ClassBuilder out, ClassModel model, Shape shape, MethodModel method,
      boolean preemptible) {
    CodeModel body = method.code().orElseThrow();
    String name = method.methodName().stringValue();
    SwitchPoints points = SwitchPoints.inApplication(model, method);
    CodeTransform change = Emit.chain(ClassLocks.inBlocks(body), new Checkpoints(body, preemptible),
        preemptible ? Emit.chain(CoverageProbes.of(model, method), points.inBody()) : CodeTransform.ACCEPT_ALL,
        Redirects.APPLICATION, Redirects.HASH_CODES, DescriptorRules.FILE_POINTERS, new StaticAccess(shapes, model),
        shape.isPerProcess() && model.flags().has(AccessFlag.ENUM)
            ? StaticAccess.onCanonicalConstant(model.thisClass().asSymbol(), shape.id())
            : CodeTransform.ACCEPT_ALL,
        LoaderRules.isLoadClass(method) ? Emit.atEntry(LoaderRules::supply) : CodeTransform.ACCEPT_ALL);
    if (shape.isPerProcess() && name.equals(ConstantDescs.CLASS_INIT_NAME)) {
      out.withMethod(Shape.INITIALISER, ConstantDescs.MTD_void,
          ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC,
          copy -> copy.transformCode(body, change));
      return;
    }
    boolean initialises = shape.isPerProcess() && (Emit.isStatic(method) || name.equals(ConstantDescs.INIT_NAME));
    CodeTransform whole = !initialises
        ? change
        : change.andThen(Emit.atEntry(
            code -> Emit.hook(code.loadConstant(shape.id()), StaticHooks.class, "initialise", "(I)V")));
    if (name.equals("finalize") && method.methodTypeSymbol().equals(ConstantDescs.MTD_void)) {
      whole = whole.andThen(Emit.atEntry(ClassRewriter::returnUnlessSimulated));
    }
    if (Emit.isStatic(method) && method.flags().has(AccessFlag.SYNCHRONIZED)) {
      ClassLocks.split(out, model.thisClass().asSymbol(), method, body, whole,
          preemptible ? points::beforeLock : _ -> {});
    } else if (preemptible) {
      points.write(out, whole);
    } else {
      Emit.transform(out, method, whole);
    }
  }

  /** The JVM's finalizer thread belongs to no process, so what it ran would reach the real machine, and other runs. */
  private static void returnUnlessSimulated(CodeBuilder code) {
    Emit.hook(code, "inside", "()Z");
    code.ifThen(Opcode.IFEQ, CodeBuilder::return_);
  }
}
