package dev.kubesim.agent.internal.rewrite;

import static java.lang.constant.ConstantDescs.CD_Set;

import dev.kubesim.agent.internal.boot.NetworkHooks;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.function.Consumer;

/** The changes to the JDK's TLS and HTTP code, which {@link HttpRewriter} makes as each class loads. */
final class HttpRules extends JdkRules {
  private static final String SSL = "sun.security.ssl.";

  HttpRules() {
    super(NetworkHooks.class);
    trust();
    defaults();
    randomness();
    connectionPools();
  }

  private void trust() {
    String store = SSL + "TrustStoreManager";
    in(store, "getTrustedCerts()", Emit.beforeReturn(code -> ifInside(code, inside -> trusting(inside), _ -> {})));
    atEntry(store, "getTrustedCerts()", (code, method) -> {
      hook(code, "lacksTrustStore", "()Z");
      code.ifThen(lacking -> trusting(lacking.invokestatic(CD_Set, "of", MethodTypeDesc.of(CD_Set), true)).areturn());
    });
    // The JDK reads the default key and trust stores once, and each process must read its own.
    in(SSL + "SSLContextImpl$DefaultSSLContext", "<init>", (code, element) -> {
      if (element instanceof FieldInstruction read && read.opcode() == Opcode.GETSTATIC
          && read.owner().asInternalName().endsWith("DefaultManagersHolder")) {
        ifInside(code, inside -> {
          switch (read.name().stringValue()) {
            case "keyManagers" -> load(inside, read, "getKeyManagers");
            case "trustManagers" -> load(inside, read, "getTrustManagers");
            default -> inside.aconst_null();
          }
        }, outside -> outside.with(read));
      } else {
        code.with(element);
      }
    });
  }

  private static void load(CodeBuilder code, FieldInstruction field, String method) {
    code.invokestatic(field.owner().asSymbol(), method, MethodTypeDesc.of(field.typeSymbol()));
  }

  private CodeBuilder trusting(CodeBuilder code) {
    intercept(code, "trusting", CodeBuilder::swap);
    return code;
  }

  private void defaults() {
    divert("javax.net.ssl.SSLContext", "getDefault()", INSIDE_PROCESS, "defaultContext");
    divert("javax.net.ssl.SSLContext", "setDefault(", INSIDE, "setDefaultContext");
    String https = "javax.net.ssl.HttpsURLConnection";
    divert(https, "getDefaultSSLSocketFactory(", INSIDE_PROCESS, "defaultSocketFactory");
    divert(https, "setDefaultSSLSocketFactory(", INSIDE, "setDefaultSocketFactory");
    divert(https, "setDefaultHostnameVerifier(", INSIDE, "setDefaultHostnameVerifier");
    in(https, "", (code, element) -> {
      code.with(element);
      if (element instanceof FieldInstruction read && read.opcode() == Opcode.GETSTATIC
          && read.name().equalsString("defaultHostnameVerifier")) {
        ifInside(code, inside -> intercept(inside, "defaultHostnameVerifier", CodeBuilder::swap), _ -> {});
      }
    });
  }

  /** Caches decide how much of these is drawn, so neither may come from the stream that the application sees. */
  private void randomness() {
    divert(SSL + "SSLContextImpl", "getSecureRandom(", INSIDE, "handshakeRandom");
    replace("sun.security.rsa.RSACore$BlindingParameters", "getSecureRandom",
        code -> intercept(code, "blindingRandom", _ -> {}));
  }

  private void connectionPools() {
    // java.net.http stops a client's thread once the collector has found the client unreachable.
    in("jdk.internal.net.http.HttpClientFacade", "<init>", Emit.beforeReturn(
        code -> ifInside(code, inside -> intercept(inside, "keep", client -> client.aload(0)), _ -> {})));
    everywhere(Emit.perProcess("ASYNC_POOL"), "jdk.internal.net.http.", "HttpClientImpl");
    everywhere(Emit.perProcess("kac"), "sun.net.www.", "http.HttpClient", "protocol.https.HttpsClient");
    replace("sun.net.www.http.KeepAliveCache", "newSystemThread",
        code -> hook(code, "newThread", "(Ljava/lang/String;Ljava/lang/Runnable;)Ljava/lang/Thread;"));
    // One real thread would drain the responses that were closed unread.
    when("sun.net.www.http.KeepAliveStream", "queueForCleanup(", INSIDE, (code, method) -> {
      ClassDesc client = ClassDesc.of("sun.net.www.http.HttpClient");
      code.aload(0)
          .invokevirtual(method.methodTypeSymbol().parameterType(0), "getHttpClient", MethodTypeDesc.of(client))
          .invokevirtual(client, "closeServer", ConstantDescs.MTD_void).return_();
    });
  }

  /** In a simulation, runs {@code instead} in place of each call that the class makes of this method. */
  private void replace(String className, String called, Consumer<CodeBuilder> instead) {
    in(className, "", (code, element) -> {
      if (element instanceof InvokeInstruction call && call.name().equalsString(called)) {
        ifInside(code, instead, outside -> outside.with(call));
      } else {
        code.with(element);
      }
    });
  }

  private static void ifInside(CodeBuilder code, Consumer<CodeBuilder> inside, Consumer<CodeBuilder> outside) {
    Emit.hook(code, INSIDE, "()Z");
    code.ifThenElse(inside::accept, outside::accept);
  }
}
