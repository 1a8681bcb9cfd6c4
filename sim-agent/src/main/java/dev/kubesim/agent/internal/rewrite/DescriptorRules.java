package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.DescriptorHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.List;
import java.util.function.Consumer;

/** The changes to the JDK that lead to {@link DescriptorHooks}. */
public final class DescriptorRules extends JdkRules {
  /** For every class that may call {@code RandomAccessFile.getFilePointer}, through whichever subclass. */
  static final CodeTransform FILE_POINTERS = NativeCalls.guarded("getFilePointer()J",
      (code, operands) -> Emit.hook(operands.load(code, 0), DescriptorHooks.class, "isSimulatedFile",
          "(Ljava/lang/Object;)Z"),
      (code, operands) -> Emit.hook(operands.load(code, 0), DescriptorHooks.class, "getFilePointer",
          "(Ljava/lang/Object;)J"));

  private static final String INPUT = "java.io.FileInputStream";
  private static final String OUTPUT = "java.io.FileOutputStream";
  private static final String RANDOM = "java.io.RandomAccessFile";
  private static final String DISPATCHER = "sun.nio.ch.UnixFileDispatcherImpl";
  private static final ClassDesc DESCRIPTOR = ClassDesc.of("java.io.FileDescriptor");
  /** As {@code sun.nio.ch.IOStatus} numbers it. */
  private static final long UNSUPPORTED_CASE = -6;

  public DescriptorRules() {
    super(DescriptorHooks.class);
    streams();
    channels();
    in("java.io.FileDescriptor", "",
        ownCall("close0(", "close").andThen(ownCall("sync0(", "force")));
    in("java.io.FileCleanable", "performCleanup", NativeCalls.guarded("cleanupClose0(",
        (code, operands) -> hook(operands.load(code, 0), "isSimulated", "(I)Z"),
        (code, operands) -> intercept(code, "closeDropped", arguments -> operands.load(arguments, 0))));
  }

  private void streams() {
    in(INPUT, "", streamCall(INPUT, "read0(", "readByte", 0).andThen(streamCall(INPUT, "readBytes(", "readBytes", 3))
        .andThen(streamCall(INPUT, "length0(", "size", 0)).andThen(streamCall(INPUT, "position0(", "position", 0))
        .andThen(streamCall(INPUT, "skip0(", "skip", 1)).andThen(streamCall(INPUT, "available0(", "available", 0))
        .andThen(streamCall(INPUT, "isRegularFile0(", "isRegular", 0)));
    in(OUTPUT, "",
        streamCall(OUTPUT, "write(IZ)", "writeByte", 1).andThen(streamCall(OUTPUT, "writeBytes(", "writeBytes", 3)));
    in(RANDOM, "", streamCall(RANDOM, "read0(", "readByte", 0)
        .andThen(streamCall(RANDOM, "readBytes0(", "readBytes", 3))
        .andThen(streamCall(RANDOM, "write0(", "writeByte", 1))
        .andThen(streamCall(RANDOM, "writeBytes0(", "writeBytes", 3)).andThen(streamCall(RANDOM, "seek0(", "seek", 1))
        .andThen(streamCall(RANDOM, "length0(", "size", 0)).andThen(streamCall(RANDOM, "setLength0(", "setLength", 1))
        .andThen(FILE_POINTERS));
  }

  private void channels() {
    for (String name : List.of("read", "pread", "readv", "write", "pwrite", "writev", "seek", "truncate", "size",
        "available", "isOther", "lock", "release")) {
      dispatched(name, Integer.MAX_VALUE);
    }
    dispatched("force", 1);
    dispatched("map", 3);
    atEntry(DISPATCHER, "unmap(", (code, method) -> {
      intercept(code, "unmap", arguments -> arguments.lload(1));
      code.ifThen(simulated -> simulated.iconst_0().ireturn());
    });
    in("sun.nio.ch.FileKey", "create(", NativeCalls.guarded("init(",
        (code, operands) -> isSimulated(code, stack -> operands.load(stack, 0)),
        (code, operands) -> intercept(code, "identify", arguments -> operands.loadRange(arguments, 0, 2))));
    // The JDK then falls back to reading and writing.
    for (String method : List.of("transferToDirect(", "transferToTrustedChannel(", "transferFromDirect(",
        "transferFromFileChannel(")) {
      when("sun.nio.ch.FileChannelImpl", method, INSIDE,
          (code, model) -> code.loadConstant(UNSUPPORTED_CASE).lreturn());
    }
  }

  /** Gives the hook of the same name as many of the method's parameters as it takes. */
  private void dispatched(String name, int taken) {
    atEntry(DISPATCHER, name + "(", (code, method) -> {
      List<ClassDesc> parameters = method.methodTypeSymbol().parameterList();
      isSimulated(code, stack -> stack.aload(1));
      code.ifThen(simulated -> {
        intercept(simulated, name, arguments -> {
          for (int i = 0; i < Math.min(taken, parameters.size()); i++) {
            arguments.loadLocal(TypeKind.from(parameters.get(i)), arguments.parameterSlot(i));
          }
        });
        Emit.returnFrom(simulated, method);
      });
    });
  }

  private CodeTransform streamCall(String owner, String method, String target, int taken) {
    return NativeCalls.guarded(method, (code, operands) -> isSimulated(code, stack -> descriptorOf(stack, owner)),
        (code, operands) -> {
          intercept(code, target, arguments -> operands.loadRange(descriptorOf(arguments, owner), 1, 1 + taken));
          if (target.equals("seek")) {
            code.pop2();
          }
        });
  }

  private CodeTransform ownCall(String method, String target) {
    return NativeCalls.guarded(method,
        (code, operands) -> hook(code.aload(0).getfield(DESCRIPTOR, "fd", ConstantDescs.CD_int), "isSimulated", "(I)Z"),
        (code, operands) -> {
          intercept(code, target, arguments -> arguments.aload(0));
          if (target.equals("force")) {
            code.pop();
          }
        });
  }

  private void isSimulated(CodeBuilder code, Consumer<CodeBuilder> descriptor) {
    intercept(code, "number", descriptor);
    hook(code, "isSimulated", "(I)Z");
  }

  /** Pushes the descriptor of the stream whose method this is. */
  static CodeBuilder descriptorOf(CodeBuilder code, String owner) {
    return code.aload(0).getfield(ClassDesc.of(owner), "fd", DESCRIPTOR);
  }
}
