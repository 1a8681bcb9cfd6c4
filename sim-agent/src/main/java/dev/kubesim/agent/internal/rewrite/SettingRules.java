package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.SettingHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The changes to the JDK that lead to {@link SettingHooks}. */
public final class SettingRules extends JdkRules {
  private static final String LOGGING = "java.util.logging.";
  private static final String STREAM = "java.lang.System.";
  private static final String READ = "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;";
  private static final String FILTER = "(Ljava/lang/Object;)Ljava/lang/Object;";

  public SettingRules() {
    super(SettingHooks.class);
    unset("java.net.URL", "factory");
    collection("java.net.URL", "handlers");
    unset("java.net.URLConnection", "factory");
    inherited("java.net.URLConnection", "defaultUseCaches");
    collection("java.net.URLConnection", "defaultCaching");
    inherited("java.net.HttpURLConnection", "followRedirects");
    inherited("java.net.ProxySelector", "theProxySelector");
    unset("java.net.Authenticator", "theAuthenticator");
    unset("java.net.CookieHandler", "cookieHandler");
    unset("java.net.ResponseCache", "theResponseCache");
    unset("java.net.Socket", "factory");
    unset("java.net.ServerSocket", "factory");
    unset("java.nio.file.spi.FileSystemProvider", "installedProviders");
    unset("java.nio.file.spi.FileSystemProvider", "loadingProviders");
    inherited("sun.security.jca.Providers", "providerList");
    collection("java.security.Security", "props");
    unset("javax.security.auth.login.Configuration", "configuration");
    unset("javax.naming.spi.NamingManager", "initctx_factory_builder");
    collection("javax.management.MBeanServerFactory", "mBeanServerList");
    collection("java.sql.DriverManager", "registeredDrivers");
    unset("java.sql.DriverManager", "driversInitialized");
    divert("java.lang.System", "setProperties(", INSIDE, "setProperties");
    when("java.lang.System", "console(", INSIDE, (code, method) -> code.aconst_null().areturn());
    // The JVM's own streams already lead to the process's log, and the JDK's classes go on using them.
    Map.of("setIn(", "in", "setOut(", "out", "setErr(", "err").forEach((method, field) -> divert("java.lang.System",
        method, INSIDE, "set", (code, model) -> code.aload(0).loadConstant(STREAM + field)));
    logging();
  }

  /** Reads one of the standard streams for the application. */
  static void readStream(CodeBuilder code, FieldInstruction read) {
    Emit.hook(code.with(read).dup().loadConstant(STREAM + read.name().stringValue()), SettingHooks.class, "read", READ);
    code.checkcast(read.typeSymbol());
  }

  private void logging() {
    unsimulated(LOGGING + "LogManager", "initLogManager(");
    unsimulated("jdk.internal.logger.LoggerFinderLoader", "service(");
    unsimulated("sun.util.logging.internal.LoggingProviderImpl", "demandJULLoggerFor(",
        code -> hook(code.aload(1), "isForTheJdk", "(Ljava/lang/Module;)Z"));
    for (String user : List.of("LogManager", "LogManager$LoggerContext")) {
      filter(LOGGING + user, "manager", code -> hook(code, "logManager", FILTER));
    }
    for (String user : List.of("LogManager", "LogManager$LoggerContext", "Logger")) {
      filter(LOGGING + user, "global", code -> hook(code, "globalLogger", FILTER));
    }
    // It would keep every process's own levels for as long as their class is loaded.
    when(LOGGING + "Level$KnownLevel", "registerWithClassLoader(", INSIDE, (code, method) -> code.return_());
  }

  private void collection(String className, String field) {
    filter(className, field, code -> hook(code.loadConstant(className + "." + field), "collection",
        "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;"));
  }

  private void filter(String className, String field, Consumer<CodeBuilder> hook) {
    usersOf(className, field, (code, element) -> {
      code.with(element);
      if (element instanceof FieldInstruction read && read.opcode() == Opcode.GETSTATIC
          && read.name().equalsString(field)) {
        hook.accept(code);
        code.checkcast(read.typeSymbol());
      }
    });
  }

  /** A field that starts as null or false in each process. */
  private void unset(String className, String field) {
    own(className, field, false);
  }

  /** A field that starts with the JVM's value. */
  private void inherited(String className, String field) {
    own(className, field, true);
  }

  private void own(String className, String field, boolean inherited) {
    String key = className + "." + field;
    usersOf(className, field, (code, element) -> {
      if (!(element instanceof FieldInstruction access) || !access.name().equalsString(field)) {
        code.with(element);
      } else if (access.opcode() == Opcode.PUTSTATIC) {
        Emit.hook(code, INSIDE_PROCESS, "()Z");
        code.ifThenElse(own -> {
          Emit.box(own, access.typeSymbol());
          intercept(own, "set", arguments -> arguments.swap().loadConstant(key));
        }, shared -> shared.with(access));
      } else {
        Emit.box(code.with(access), access.typeSymbol());
        if (inherited) {
          code.dup();
        } else if (access.typeSymbol().isPrimitive()) {
          Emit.box(code.iconst_0(), access.typeSymbol());
        } else {
          code.aconst_null();
        }
        hook(code.loadConstant(key), "read", READ);
        Emit.unbox(code, access.typeSymbol());
      }
    });
  }
}
