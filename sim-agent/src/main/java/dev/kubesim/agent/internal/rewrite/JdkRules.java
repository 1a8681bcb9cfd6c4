package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_Map;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Every change that the agent makes to the JDK. */
final class JdkRules {
  private static final String THREAD = "java.lang.Thread";
  private static final String VIRTUAL = "java.lang.VirtualThread";
  private static final String CONCURRENT = "java.util.concurrent.";
  private static final String INSIDE = "inside";
  private static final String INSIDE_PROCESS = "insideProcess";
  private static final ClassDesc THREAD_TYPE = ClassDesc.of(THREAD);

  private final List<JdkRule> rules = new ArrayList<>();

  private JdkRules() {}

  static List<JdkRule> all() {
    JdkRules rules = new JdkRules();
    rules.time();
    rules.scheduling();
    rules.threads();
    rules.forkJoin();
    rules.randomness();
    rules.ordering();
    rules.process();
    rules.management();
    rules.outsideWorld();
    return rules.rules;
  }

  private void time() {
    everywhere(Redirects.CLOCKS, CONCURRENT, "AbstractExecutorService", "CompletableFuture", "Exchanger", "FutureTask",
        "LinkedTransferQueue$DualNode", "Phaser$QNode", "ScheduledThreadPoolExecutor", "ThreadPerTaskExecutor",
        "CompletableFuture$Signaller", "ScheduledThreadPoolExecutor$ScheduledFutureTask",
        "SubmissionPublisher$BufferedSubscription", "locks.LockSupport", "locks.StampedLock",
        "locks.AbstractQueuedSynchronizer", "locks.AbstractQueuedSynchronizer$ConditionObject",
        "locks.AbstractQueuedLongSynchronizer", "locks.AbstractQueuedLongSynchronizer$ConditionObject");
    everywhere(Redirects.CLOCKS.and(Redirects.WAITS).and(Redirects.CLEANERS), "java.util.", "Timer", "TimerThread",
        "concurrent.TimeUnit", "concurrent.Executors$AutoShutdownDelegatedExecutorService");
    everywhere(Redirects.CLOCKS, "java.time.", "Clock$SystemClock", "Clock$SystemInstantSource");
    in("java.util.Date", "<init>()", Redirects.CLOCKS);
    in("java.util.zip.ZipOutputStream", "putNextEntry", Redirects.CLOCKS);
    in("java.util.GregorianCalendar", "<init>", Redirects.CLOCKS);
    in("sun.util.locale.provider.CalendarProviderImpl", "getInstance", Redirects.CLOCKS);
    in(VIRTUAL, "sleepNanos", Redirects.CLOCKS);
    divert("java.time.Clock", "currentInstant", INSIDE, "instant");
    divert("java.util.TimeZone", "getDefaultRef", INSIDE, "timeZone");
    divert("java.util.TimeZone", "setDefault(", INSIDE, "setTimeZone");
    in(CONCURRENT + "ScheduledThreadPoolExecutor", "<init>", (code, element) -> {
      code.with(element);
      if (element instanceof ConstantInstruction constant && constant.constantValue().equals(10L)) {
        Emit.hook(code, "keepAliveMillis", "(J)J");
      }
    });
  }

  private void scheduling() {
    Consumer<CodeBuilder> scheduler =
        code -> code.aload(0).getfield(ClassDesc.of(VIRTUAL), "scheduler", ClassDesc.of(CONCURRENT + "Executor"));
    atEntry(VIRTUAL, "schedule(", (code, method) -> {
      Emit.intercept(code, "isOurs", scheduler);
      code.ifThen(ours -> {
        Emit.intercept(ours, "scheduleTimeout", scheduler.andThen(arguments -> Emit.parameters(arguments, method)));
        ours.areturn();
      });
    });
    atEntry(VIRTUAL, "compareAndSetOnWaitingList", (code, method) -> Emit.intercept(code, "unblocking", scheduler));
    atEntry(VIRTUAL, "unblock()", (code, method) -> {
      Emit.intercept(code, "deferUnblock", scheduler);
      code.ifThen(CodeBuilder::return_);
    });
    when(VIRTUAL, "start(Ljdk", INSIDE, (code, method) -> Emit.intercept(code, "adopt", c -> c.aload(0)));
    divert(VIRTUAL, "parkOnCarrierThread", INSIDE, "parkedWhilePinned", (code, method) -> {});
    Consumer<CodeBuilder> checkpoint = code -> Emit.hook(code, "checkpoint", "()V");
    for (String method : List.of("park()", "parkNanos", "tryYield")) {
      in(VIRTUAL, method, Emit.beforeReturn(checkpoint));
    }
  }

  /** A platform thread never really starts: a virtual thread runs its body, and answers for it. */
  private void threads() {
    when(THREAD, "start(", INSIDE_PROCESS, (code, method) -> {
      Emit.intercept(code, "start", arguments -> arguments.aload(0));
      code.ifThen(CodeBuilder::return_);
    });
    for (String method : List.of("interrupt()", "isInterrupted()", "alive()", "threadState()", "join(J)",
        "join(Ljava/time/Duration;)", "getStackTrace()", "getName()", "setName(", "getContextClassLoader()",
        "setContextClassLoader(")) {
      forward(method, "actual");
    }
    forward("isDaemon()", "visible");
    atEntry(CONCURRENT + "locks.LockSupport", "unpark", (code, method) -> {
      Emit.hook(code.aload(0), "actual", "(Ljava/lang/Thread;)Ljava/lang/Thread;");
      code.astore(0);
    });
    in(THREAD, "toString", Redirects.THREAD_IDS);
    in(VIRTUAL, "toString", Redirects.THREAD_IDS);
    divert(THREAD, "genThreadName", INSIDE, "nextThreadName");
    divert(THREAD, "getDefaultUncaughtExceptionHandler", INSIDE_PROCESS, "defaultHandler");
    divert(THREAD, "setDefaultUncaughtExceptionHandler", INSIDE_PROCESS, "setDefaultHandler");
    in(CONCURRENT + "Executors$DefaultThreadFactory", "<init>", Emit.perProcess("poolNumber"));
    in("java.util.Timer", "serialNumber", Emit.perProcess("nextSerialNumber"));
  }

  /** Fork-join code asks whether it runs on one of its own threads, and parks without going through LockSupport. */
  private void forkJoin() {
    CodeTransform parks = (code, element) -> {
      if (element instanceof InvokeInstruction call && call.owner().name().equalsString("jdk/internal/misc/Unsafe")) {
        if (call.name().equalsString("park")) {
          Emit.hook(code, "park", "(ZJ)V");
          code.pop();
          return;
        } else if (call.name().equalsString("unpark")) {
          code.checkcast(THREAD_TYPE).invokestatic(ClassDesc.of(CONCURRENT + "locks.LockSupport"), "unpark",
              MethodTypeDesc.of(CD_void, THREAD_TYPE)).pop();
          return;
        }
      }
      code.with(element);
    };
    everywhere(Redirects.CLOCKS.and(Redirects.THREADS).andThen(parks).andThen(Emit.perProcess("common")), CONCURRENT,
        "ForkJoinPool", "ForkJoinTask", "ForkJoinTask$InterruptibleTask", "CountedCompleter", "DelayScheduler");
    everywhere(Emit.perProcess("ASYNC_POOL"), CONCURRENT, "CompletableFuture", "CompletableFuture$DelayedExecutor");
  }

  private void randomness() {
    in("java.util.Random", "<init>()", Redirects.CLOCKS);
    in("java.util.Random", "seedUniquifier", Emit.perProcess("seedUniquifier"));
    in("java.lang.Math", "random", Emit.perProcess("randomNumberGenerator"));
    in("java.lang.StrictMath", "random", Emit.perProcess("randomNumberGenerator"));
    in("java.util.Collections", "shuffle(Ljava/util/List;)", Emit.perProcess("r"));
    in("java.util.SplittableRandom", "<init>()", Emit.perProcess("defaultGen"));
    for (String name : List.of("L32X64MixRandom", "L64X128MixRandom", "L64X128StarStarRandom", "L64X256MixRandom",
        "L64X1024MixRandom", "L128X128MixRandom", "L128X256MixRandom", "L128X1024MixRandom", "Xoroshiro128PlusPlus",
        "Xoshiro256PlusPlus")) {
      in("jdk.internal.random." + name, "<init>()", (code, element) -> {
        String field = element instanceof FieldInstruction read ? read.name().stringValue() : "";
        Emit.perProcess(field).accept(code, element);
      });
    }
    // Each simulated thread is given its seeds as it starts.
    when(CONCURRENT + "ThreadLocalRandom", "localInit", INSIDE, (code, method) -> code.return_());
    in(CONCURRENT + "ThreadLocalRandom", "nextSeed", Redirects.THREAD_IDS);
    divert("java.security.SecureRandom", "nextBytes([B)", INSIDE_PROCESS, "fillRandomly");
    when("java.security.SecureRandom", "generateSeed", INSIDE_PROCESS, (code, method) -> {
      code.iload(1).newarray(TypeKind.BYTE).astore(1);
      Emit.intercept(code, "fillRandomly", arguments -> arguments.aload(1));
      code.aload(1).areturn();
    });
  }

  /** Iteration orders that differ from one JVM to the next. */
  private void ordering() {
    CodeTransform hashes = Redirects.IDENTITY_HASHES.andThen(Redirects.HASH_CODES);
    everywhere(hashes, "java.util.", "Hashtable", "ImmutableCollections$Set12", "ImmutableCollections$SetN",
        "ImmutableCollections$MapN", "concurrent.ConcurrentHashMap");
    for (String method : List.of("HashMap#hash(", "HashMap$TreeNode#tieBreakOrder", "IdentityHashMap#hash(",
        "WeakHashMap#hash(", "concurrent.ConcurrentHashMap$TreeBin#tieBreakOrder", "Objects#hashCode",
        "Objects#toIdentityString", "Arrays#hashCode([Ljava/lang/Object;)", "AbstractList#hashCode",
        "AbstractSet#hashCode", "ArrayList#hashCodeRange", "ImmutableCollections$AbstractImmutableList#hashCode",
        "KeyValueHolder#hashCode", "AbstractMap$SimpleEntry#hashCode", "AbstractMap$SimpleImmutableEntry#hashCode",
        "TreeMap$Entry#hashCode", "Arrays#deepHashCode", "concurrent.CopyOnWriteArrayList#hashCodeOfRange")) {
      int split = method.indexOf('#');
      in("java.util." + method.substring(0, split), method.substring(split + 1), hashes);
    }
    in("java.lang.Object", "toString", hashes);
    in("java.lang.Enum", "hashCode", hashes);
    everywhere((code, element) -> {
      String field = element instanceof FieldInstruction read && read.opcode() == Opcode.GETSTATIC
          ? read.name().stringValue()
          : "";
      switch (field) {
        case "SALT32L" -> code.lconst_0();
        case "REVERSE" -> code.iconst_1();
        default -> code.with(element);
      }
    }, "java.util.ImmutableCollections$", "Set12", "Set12$1", "SetN$SetNIterator", "MapN$MapNIterator");
    in("java.lang.Class", "privateGetDeclaredMethods", (code, element) -> {
      code.with(element);
      if (element instanceof InvokeInstruction call && call.name().equalsString("getDeclaredMethods0")) {
        Emit.hook(code, "sorted", "([Ljava/lang/reflect/Method;)[Ljava/lang/reflect/Method;");
      }
    });
  }

  private void process() {
    String system = "java.lang.System";
    for (String method : List.of("getProperty", "getProperties", "setProperty", "clearProperty")) {
      in(system, method, Emit.perProcessAlways("props"));
    }
    divert("java.lang.ClassLoader", "getSystemClassLoader", INSIDE_PROCESS, "classLoader");
    when("java.lang.ProcessHandleImpl", "pid()", INSIDE_PROCESS, (code, method) -> code.lconst_1().lreturn());
    divert(system, "getenv()", INSIDE, "environment");
    when(system, "getenv(Ljava/lang/String;)", INSIDE, (code, method) -> {
      Emit.intercept(code, "environment", arguments -> {});
      code.aload(0).invokeinterface(CD_Map, "get", MethodTypeDesc.of(CD_Object, CD_Object)).checkcast(CD_String)
          .areturn();
    });
    divert("java.util.Locale", "getDefault(", INSIDE, "locale", (code, method) -> {});
    divert("java.util.Locale", "setDefault(", INSIDE, "setLocale",
        (code, method) -> code.aload(method.methodTypeSymbol().parameterCount() - 1));
    // The standard streams are the JVM's, and already lead to the process's log.
    for (String method : List.of("setOut(", "setErr(", "setIn(")) {
      when(system, method, INSIDE, (code, model) -> code.return_());
    }
    for (String method : List.of("exit", "halt", "addShutdownHook", "removeShutdownHook")) {
      divert("java.lang.Runtime", method + "(", method.endsWith("Hook") ? INSIDE_PROCESS : INSIDE, method);
    }
    for (String access : List.of("get(#read", "set(#write")) {
      int split = access.indexOf('#');
      atEntry("java.lang.reflect.Field", access.substring(0, split), (code, method) -> {
        Emit.intercept(code, "isPerProcess", arguments -> arguments.aload(0));
        code.ifThen(managed -> {
          Emit.intercept(managed, access.substring(split + 1), all -> Emit.parameters(all.aload(0), method));
          Emit.returnFrom(managed, method);
        });
      });
    }
  }

  private void management() {
    String runtime = "sun.management.RuntimeImpl";
    divert(runtime, "getName(", INSIDE, "runtimeName");
    divert(runtime, "getStartTime(", INSIDE, "startMillis");
    divert(runtime, "getUptime(", INSIDE, "uptimeMillis");
    divert("java.lang.management.ManagementFactory", "getPlatformMBeanServer(", INSIDE_PROCESS, "beanServer");
    // The JVM would keep a listener to its collector for ever, and call it on a thread of its own.
    when("sun.management.NotificationEmitterSupport", "addNotificationListener(", INSIDE,
        (code, method) -> code.return_());
  }

  private void outsideWorld() {
    divert("java.net.ServerSocket", "createImpl", INSIDE, "serverSocket");
    // The JDK would otherwise refuse to pair our listening socket with one of its own, before any waiting.
    when("java.net.ServerSocket", "implAccept(Ljava/net/Socket;)", INSIDE, (code, method) -> {
      ClassDesc impl = ClassDesc.of("java.net.SocketImpl");
      code.aload(0).getfield(ClassDesc.of("java.net.ServerSocket"), "impl", impl).dup()
          .invokevirtual(impl, "accept", MethodTypeDesc.of(CD_void, impl));
    });
    divert("java.nio.channels.spi.SelectorProvider", "provider", INSIDE_PROCESS, "selectorProvider");
    divert("java.net.InetAddress", "getLocalHost", INSIDE, "localHost");
    divert("java.net.InetAddress", "getAllByName0(Ljava/lang/String;Z)", INSIDE, "lookUp",
        (code, method) -> code.aload(0));
    when("java.net.InetAddress", "getHostFromNameService", INSIDE, (code, method) -> code.aload(0)
        .invokevirtual(ClassDesc.of("java.net.InetAddress"), "getHostAddress", MethodTypeDesc.of(CD_String)).areturn());
    when("sun.nio.ch.Net", "connect(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)", INSIDE,
        (code, method) -> Emit.intercept(code, "refuseConnection", arguments -> arguments.aload(2).iload(3)));
    refuse("sun.nio.ch.DatagramChannelImpl", "send(Ljava/nio/ByteBuffer;", "sending a datagram");
    refuse("sun.nio.ch.UnixDomainSockets", "connect(", "connecting to a Unix domain socket");
    refuse("java.nio.channels.AsynchronousSocketChannel", "open(", "an asynchronous socket channel");
    refuse("java.nio.channels.AsynchronousServerSocketChannel", "open(", "an asynchronous socket channel");
    refuse("java.lang.ProcessBuilder", "start(", "starting another program");
    // Libraries that find no native transport fall back to the JDK's, which is simulated.
    ClassDesc error = ClassDesc.of(UnsatisfiedLinkError.class.getName());
    for (String method : List.of("load0", "loadLibrary0")) {
      when("java.lang.Runtime", method, INSIDE_PROCESS, (code, model) -> code.new_(error).dup()
          .loadConstant("native libraries are not simulated")
          .invokespecial(error, "<init>", MethodTypeDesc.of(CD_void, CD_String)).athrow());
    }
  }

  private void refuse(String className, String method, String what) {
    when(className, method, INSIDE, (code, model) -> Emit.intercept(code, "refuse", c -> c.loadConstant(what)));
  }

  /** Runs the same method on the thread that {@code lookup} gives, if that is another. */
  private void forward(String method, String lookup) {
    atEntry(THREAD, method, (code, model) -> {
      Emit.intercept(code, lookup, arguments -> arguments.aload(0));
      code.aload(0).ifThen(Opcode.IF_ACMPNE, other -> {
        Emit.intercept(other, lookup, arguments -> arguments.aload(0));
        Emit.parameters(other, model);
        other.invokevirtual(THREAD_TYPE, model.methodName().stringValue(), model.methodTypeSymbol());
        Emit.returnFrom(other, model);
      });
    });
  }

  private void divert(String className, String method, String condition, String target) {
    divert(className, method, condition, target, Emit::parameters);
  }

  /** When {@code condition} holds, the interceptor's {@code target} runs in place of the method. */
  private void divert(String className, String method, String condition, String target,
      BiConsumer<CodeBuilder, MethodModel> arguments) {
    when(className, method, condition, (code, model) -> {
      Emit.intercept(code, target, stack -> arguments.accept(stack, model));
      Emit.returnFrom(code, model);
    });
  }

  private void when(String className, String method, String condition, BiConsumer<CodeBuilder, MethodModel> body) {
    atEntry(className, method, (code, model) -> {
      Emit.hook(code, condition, "()Z");
      code.ifThen(block -> body.accept(block, model));
    });
  }

  private void atEntry(String className, String method, BiConsumer<CodeBuilder, MethodModel> prologue) {
    rules.add(new JdkRule(className, method, model -> Emit.atEntry(code -> prologue.accept(code, model))));
  }

  private void in(String className, String method, CodeTransform change) {
    rules.add(new JdkRule(className, method, model -> change));
  }

  private void everywhere(CodeTransform change, String prefix, String... classNames) {
    for (String name : classNames) {
      in(prefix + name, "", change);
    }
  }
}
