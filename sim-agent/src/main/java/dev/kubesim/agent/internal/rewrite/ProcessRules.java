package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_Map;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.kubesim.agent.internal.boot.ProcessHooks;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** The changes to the JDK that lead to {@link ProcessHooks}. */
public final class ProcessRules extends JdkRules {
  public ProcessRules() {
    super(ProcessHooks.class);
    process();
    management();
    nativeLibraries();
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
      intercept(code, "environment", arguments -> {});
      code.aload(0).invokeinterface(CD_Map, "get", MethodTypeDesc.of(CD_Object, CD_Object)).checkcast(CD_String)
          .areturn();
    });
    divert("java.util.Locale", "getDefault(", INSIDE, "locale", (code, method) -> {});
    divert("java.util.Locale", "setDefault(", INSIDE, "setLocale",
        (code, method) -> code.aload(method.methodTypeSymbol().parameterCount() - 1));
    divert("java.lang.ProcessImpl", "start(", INSIDE, "startProgram", (code, method) -> code.aload(0));
    // The collector's timing would otherwise decide what a cache holds, and when a thread that waits on a queue wakes.
    in("java.lang.ref.Reference", "<init>(Ljava/lang/Object;Ljava/lang/ref/ReferenceQueue;)",
        Emit.beforeReturn(code -> {
          Emit.hook(code, INSIDE, "()Z");
          code.ifThen(inside -> intercept(inside, "retain", arguments -> arguments.aload(0).aload(1)));
        }));
    for (String method : List.of("exit", "halt", "addShutdownHook", "removeShutdownHook")) {
      divert("java.lang.Runtime", method + "(", method.endsWith("Hook") ? INSIDE_PROCESS : INSIDE, method);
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

  private void nativeLibraries() {
    // Libraries that find no native transport fall back to the JDK's, which is simulated.
    ClassDesc error = ClassDesc.of(UnsatisfiedLinkError.class.getName());
    for (String method : List.of("load0", "loadLibrary0")) {
      when("java.lang.Runtime", method, INSIDE_PROCESS, (code, model) -> code.new_(error).dup()
          .loadConstant("native libraries are not simulated")
          .invokespecial(error, "<init>", MethodTypeDesc.of(CD_void, CD_String)).athrow());
    }
  }
}
