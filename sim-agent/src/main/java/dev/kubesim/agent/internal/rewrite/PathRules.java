package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.DescriptorHooks;
import dev.kubesim.agent.internal.boot.PathHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.List;

/** The changes to the JDK that lead to {@link PathHooks}. */
public final class PathRules extends JdkRules {
  private static final String PACKAGE = "sun.nio.fs.";
  private static final String SYSTEM_CALLS = PACKAGE + "UnixNativeDispatcher";
  private static final String FILE_SYSTEM = PACKAGE + "UnixFileSystem";
  private static final ClassDesc PATH = ClassDesc.of(PACKAGE + "UnixPath");

  public PathRules() {
    super(PathHooks.class);
    for (String name : List.of("open", "openat", "link", "symlink", "readlink", "realpath", "unlink", "rmdir",
        "unlinkat", "mkdir", "rename", "renameat", "stat", "stat2", "lstat", "fstat", "fstatat", "access", "chown",
        "fchown", "chmod", "fchmod", "fchmodat", "utimensat", "futimens", "fgetxattr", "opendir", "readdir")) {
      systemCall(name + "(", name);
    }
    systemCall("lchown(", "chown");
    systemCall("close(I)", "close");
    when(SYSTEM_CALLS, "mknod(", INSIDE, (code, method) -> intercept(code, "forbid", arguments -> {}));
    everywhere(nativeCall("dup").andThen(nativeCall("fdopendir")).andThen(nativeCall("closedir")), PACKAGE,
        "UnixFileSystemProvider", "UnixSecureDirectoryStream", "UnixDirectoryStream", "UnixFileSystem");
    in(FILE_SYSTEM, "copyFile(", copying("directCopy(").andThen(copying("bufferedCopy(")));
    in(PACKAGE + "UnixException", "errorString(",
        NativeCalls.guarded("strerror(", (code, operands) -> Emit.hook(code, INSIDE, "()Z"),
            (code, operands) -> intercept(code, "strerror", arguments -> operands.load(arguments, 0))));
    divert(FILE_SYSTEM, "defaultDirectory(", INSIDE, "workingFolder");
    if (System.getProperty("os.name").startsWith("Mac")) {
      // It has calls of its own that clone a file and set its times.
      atEntry(PACKAGE + "BsdNativeDispatcher", "", (code, method) -> {
        if (method.methodTypeSymbol().parameterList().contains(PATH)) {
          Emit.hook(code, INSIDE, "()Z");
          code.ifThen(simulated -> intercept(simulated, "forbid", arguments -> {}));
        }
      });
    }
  }

  /** Its first path says whose it is to answer, or else its first argument, which is a descriptor or a listing. */
  private void systemCall(String method, String target) {
    atEntry(SYSTEM_CALLS, method, (code, model) -> {
      List<ClassDesc> parameters = model.methodTypeSymbol().parameterList();
      int deciding = Math.max(0, parameters.indexOf(PATH));
      TypeKind kind = TypeKind.from(parameters.get(deciding));
      isSimulated(code.loadLocal(kind, code.parameterSlot(deciding)), kind);
      code.ifThen(simulated -> {
        intercept(simulated, target, arguments -> Emit.parameters(arguments, model));
        Emit.returnFrom(simulated, model);
      });
    });
  }

  private CodeTransform nativeCall(String name) {
    return NativeCalls.guarded(name + "(",
        (code, operands) -> isSimulated(operands.load(code, 0), operands.kinds().getFirst()),
        (code, operands) -> intercept(code, name, arguments -> operands.load(arguments, 0)));
  }

  private CodeTransform copying(String method) {
    return NativeCalls.guarded(method, (code, operands) -> isSimulated(operands.load(code, 1), TypeKind.INT),
        (code, operands) -> {
          intercept(code, "copy", arguments -> operands.loadRange(arguments, 1, 3));
          if (operands.call().typeSymbol().returnType().equals(ConstantDescs.CD_void)) {
            code.pop();
          }
        });
  }

  private void isSimulated(CodeBuilder code, TypeKind subject) {
    switch (subject) {
      case INT -> Emit.hook(code, DescriptorHooks.class, "isSimulated", "(I)Z");
      case LONG -> hook(code, "isListing", "(J)Z");
      default -> hook(code, "handles", "(Ljava/lang/Object;)Z");
    }
  }
}
