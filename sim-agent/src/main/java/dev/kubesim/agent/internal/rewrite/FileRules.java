package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.FileHooks;
import dev.kubesim.agent.internal.boot.PathHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.function.Consumer;

/** The changes to the JDK that lead to {@link FileHooks}. */
public final class FileRules extends JdkRules {
  private static final String FILE_SYSTEM = "java.io.UnixFileSystem";
  private static final String JARS = "sun.net.www.protocol.jar.JarFileFactory";

  public FileRules() throws NoSuchMethodException {
    super(FileHooks.class);
    for (String name : List.of("canonicalize", "getBooleanAttributes", "checkAccess", "getLastModifiedTime",
        "getLength", "setPermission", "setReadOnly", "setLastModifiedTime", "createFileExclusively", "delete", "list",
        "createDirectory", "rename", "getSpace", "getNameMax")) {
      CodeTransform change = NativeCalls.guarded(name + "0(", (code, operands) -> handles(operands.load(code, 1)),
          (code, operands) -> intercept(code, name, all -> operands.loadRange(all, 1, operands.count())));
      in(FILE_SYSTEM, name + "(", change);
      if (name.equals("getBooleanAttributes")) {
        in(FILE_SYSTEM, "hasBooleanAttributes(", change);
      }
    }
    opening("java.io.FileInputStream", "openToRead");
    opening("java.io.FileOutputStream", "openToWrite");
    opening("java.io.RandomAccessFile", "openForRandomAccess");
    divert(FILE_SYSTEM, "resolve(Ljava/io/File;)", INSIDE, "absolute");
    services();
    jars();
  }

  private void opening(String className, String target) {
    atEntry(className, "open(Ljava/lang/String;", (code, method) -> {
      handles(code.aload(1));
      code.ifThen(simulated -> {
        intercept(simulated, target, all -> Emit.parameters(DescriptorRules.descriptorOf(all, className), method));
        simulated.return_();
      });
    });
  }

  private void services() throws NoSuchMethodException {
    divert("java.io.File$TempDirectory", "location(", INSIDE, "temporaryFolder");
    in("java.nio.file.TempFileHelper", "create(", insteadOfField("tmpdir", code -> {
      intercept(code, "temporaryFolder", arguments -> {});
      code.invokevirtual(ClassDesc.of("java.io.File"), "toPath", MethodTypeDesc.of(ClassDesc.of("java.nio.file.Path")));
    }));
    divert("java.io.DeleteOnExitHook", "add(", INSIDE, "deleteOnExit");
    divert("sun.nio.fs.UnixFileSystemProvider", "getFileStore(Ljava/nio/file/Path;)", INSIDE, "store");
    divert(FileSystems.getDefault().getClass().getMethod("newWatchService").getDeclaringClass().getName(),
        "newWatchService(", INSIDE, "newWatchService");
    divert("sun.nio.fs.UnixPath", "register(", INSIDE, "watch", (code, method) -> code.aload(0).aload(1).aload(2));
    in("sun.nio.ch.SimpleAsynchronousFileChannelImpl", "open(",
        insteadOfField("defaultExecutor", code -> intercept(code, "channelThreads", arguments -> {})));
  }

  /** The JDK keeps jars open by their URLs, which do not tell one process's file from another's. */
  private void jars() {
    // This way it finds the index that the class loader has already read.
    unsimulated("java.util.zip.ZipFile$Source", "get(", code -> hook(code.aload(0), "isCommon", "(Ljava/io/File;)Z"));
    when(JARS, "getCachedJarFile(", INSIDE, (code, method) -> unlessCommon(code, own -> own.aconst_null().areturn()));
    when(JARS, "cacheIfAbsent(", INSIDE, (code, method) -> unlessCommon(code, own -> own.iconst_0().ireturn()));
    when(JARS, "get(Ljava/net/URL;Z)", INSIDE, (code, method) -> unlessCommon(code, own -> own.iconst_0().istore(2)));
  }

  private void unlessCommon(CodeBuilder code, Consumer<CodeBuilder> action) {
    intercept(code, "isCommonJar", arguments -> arguments.aload(1));
    code.ifThen(Opcode.IFEQ, action::accept);
  }

  private static CodeTransform insteadOfField(String field, Consumer<CodeBuilder> simulated) {
    return (code, element) -> {
      if (element instanceof FieldInstruction read && read.name().equalsString(field)) {
        Emit.hook(code, INSIDE, "()Z");
        code.ifThenElse(simulated::accept, real -> real.with(read));
      } else {
        code.with(element);
      }
    };
  }

  private static void handles(CodeBuilder code) {
    Emit.hook(code, PathHooks.class, "handles", "(Ljava/lang/Object;)Z");
  }
}
