package dev.kubesim.engine.internal.library;

import dev.kubesim.agent.Libraries;
import dev.kubesim.agent.Patch;
import dev.kubesim.engine.internal.text.Errors;
import java.util.ArrayList;
import java.util.List;

/** What the engine knows of the libraries that controllers use. Any other is treated as part of the application. */
public final class KnownLibraries {
  public static final String GUEST = "dev.kubesim.engine.internal.jvm.guest.";

  private static final String CLIENT = "io.fabric8.kubernetes.client.";
  private static final String SDK = "io.javaoperatorsdk.operator.";

  /**
   * Their static fields are constants and caches, but for those patched below. No prefix may begin with a package that
   * the build relocates, since it rewrites such strings too.
   */
  private static final List<String> SHARED = List.of(CLIENT, "io.fabric8.kubernetes.api.", "io.fabric8.zjsonpatch.",
      "io.fabric8.kubernetes.model.", "io.fabric8.kubernetes.internal.", "io.fabric8.openshift.api.",
      "io.fabric8.openshift.client.", SDK, "com.fasterxml.jackson.", "tools.jackson.", "org.yaml.",
      "org.snakeyaml.", "kotlin.", "scala.", "org.assertj.", "org.opentest4j.");
  /** They keep what one process has set up, so each needs its own. But their races are not the user's to find. */
  private static final List<String> FRAMEWORKS = List.of("org.slf4j.", "ch.qos.logback.", "org.apache.logging.",
      "org.apache.log4j.", "org.apache.commons.logging.", "com.lmax.disruptor.", "org.jboss.", "org.wildfly.",
      "org.springframework.", SDK + "springboot.", SDK + "monitoring.", "io.quarkus.", "io.quarkiverse.",
      "io.smallrye.",
      "io.micronaut.", "org.eclipse.microprofile.", "jakarta.", "org.hibernate.", "net.bytebuddy.", "org.aspectj.",
      "io.netty.", "io.vertx.", "reactor.", "org.jctools.", "org.apache.catalina.", "org.apache.coyote.",
      "org.apache.tomcat.", "org.apache.juli.", "org.apache.naming.", "org.apache.el.", "org.eclipse.jetty.",
      "io.undertow.", "org.xnio.", "io.micrometer.", "io.prometheus.", "io.opentelemetry.", "org.LatencyUtils.",
      "org.HdrHistogram.", "scala.concurrent.");
  private static final List<String> INHERITED = List.of("dev.kubesim.runtime.", "dev.kubesim.agent.",
      "dev.kubesim.apiserver.", "dev.kubesim.engine.");

  public static final Libraries ALL = new Libraries(
      name -> (isIn(SHARED, name) && !isIn(FRAMEWORKS, name)) || SocketLibraries.isShared(name),
      name -> isIn(FRAMEWORKS, name) || SocketLibraries.isFramework(name),
      name -> INHERITED.stream().anyMatch(name::startsWith) && !name.startsWith(GUEST),
      name -> name.startsWith(GUEST) || name.startsWith("dev.kubesim.fabric8."), patches());

  private KnownLibraries() {}

  /** A library's own samples and tests are applications. */
  private static boolean isIn(List<String> prefixes, String className) {
    for (String prefix : prefixes) {
      if (className.startsWith(prefix)) {
        return !className.contains(".sample.") && !className.contains(".samples.") && !className.contains(".it.");
      }
    }
    return false;
  }

  /** Whether a stack frame is the user's own code. */
  public static boolean isApplication(String className) {
    return !className.startsWith("java.") && !className.contains("$Proxy") && !className.startsWith("jdk.")
        && !className.startsWith("sun.") && !className.startsWith("com.sun.") && !className.startsWith("javax.")
        && !ALL.keepsStatics(className) && !ALL.frameworks().test(className);
  }

  /** An error on one line, with the application's line that it came through. */
  public static String summary(Throwable error) {
    return Errors.summary(error, KnownLibraries::isApplication);
  }

  /** Whether the application itself is, and not a library that waits for one object or activates a dependent. */
  public static boolean isStartingAnInformer() {
    return StackWalker.getInstance().walk(frames -> frames.takeWhile(frame -> !isApplication(frame.getClassName()))
        .noneMatch(frame -> frame.getMethodName().equals("informOnCondition") || frame.getClassName().startsWith(SDK)));
  }

  /** Where a shared library's threads may stall, and where Jackson calls the application only to fill a cache. */
  private static List<Patch> threadPatches() {
    List<Patch> patches = new ArrayList<>();
    for (String prefix : List.of(CLIENT + "informers.", CLIENT + "extended.leaderelection.",
        CLIENT + "dsl.internal.AbstractWatchManager", CLIENT + "dsl.internal.Watch",
        CLIENT + "utils.internal.SerialExecutor", SDK + "processing.", SDK + "api.reconciler.")) {
      patches.add(new Patch.Interleaved(prefix));
    }
    String jackson = "com.fasterxml.jackson.databind.";
    for (String method : List.of("_createAndCacheUntypedSerializer", "handlePrimaryContextualization",
        "handleSecondaryContextualization", "findKeySerializer")) {
      patches.add(new Patch.OneTime(jackson + "SerializerProvider", method));
    }
    patches.add(new Patch.OneTime(jackson + "deser.DeserializerCache", "_createAndCacheValueDeserializer"));
    patches.add(new Patch.OneTime(jackson + "DeserializationContext", "handleSecondaryContextualization"));
    return patches;
  }

  private static List<Patch> patches() {
    String fabric8 = GUEST + "Fabric8Hooks#";
    String sdk = GUEST + "OperatorSdkHooks#";
    String serialization = CLIENT + "utils.KubernetesSerialization";
    String cache = CLIENT + "informers.impl.cache.CacheImpl";
    String processor = SDK + "processing.event.EventProcessor";
    String dispatcher = SDK + "processing.event.ReconciliationDispatcher";
    List<Patch> patches = new ArrayList<>(List.of(
        new Patch.FieldValue(CLIENT + "KubernetesClientBuilder", "factory", fabric8 + "transport"),
        new Patch.OnEntry(CLIENT + "KubernetesClientBuilder", "withHttpClientFactory", fabric8 + "givenFactory"),
        new Patch.Result(CLIENT + "utils.HttpClientUtils", "getHttpClientFactory", fabric8 + "transport"),
        new Patch.Replaced("org.slf4j.LoggerFactory", "getLogger", GUEST + "LoggerHooks#logger"),
        new Patch.PerProcess(CLIENT + "dsl.internal.VersionUsageUtils", "UNSTABLE_TYPES"),
        new Patch.PerProcess(CLIENT + "utils.Utils", "SHARED_SCHEDULER"),
        new Patch.PerProcess(CLIENT + "utils.Utils", "random"),
        new Patch.PerProcess(CLIENT + "utils.Utils", "leastSigBits"),
        new Patch.PerProcess(SDK + "processing.dependent.workflow.CRDPresentActivationCondition", "crdPresenceCache"),
        new Patch.Creation(CLIENT + "KubernetesClientBuilder", serialization, fabric8 + "serialization"),
        new Patch.Creation(SDK + "api.config.ConfigurationService", serialization, fabric8 + "serialization"),
        // Each client and each request works these out again, with regular expressions: a fifth of a short run.
        new Patch.Remembered(CLIENT + "utils.URLUtils", "join"),
        new Patch.Remembered("io.fabric8.kubernetes.api.Pluralize", "toPlural"),
        new Patch.Remembered(CLIENT + "utils.Utils", "convertSystemPropertyNameToEnvVar"),
        new Patch.OnEntry(serialization, "registerKubernetesResource", fabric8 + "customising"),
        new Patch.OnEntry(serialization, "getUnmatchedFieldTypeModule", fabric8 + "customising"),
        new Patch.OnEntry(CLIENT + "informers.impl.cache.Reflector", "listSyncAndWatch", fabric8 + "listing"),
        new Patch.OnEntry(CLIENT + "informers.impl.cache.ProcessorStore", "resync", fabric8 + "resyncing"),
        new Patch.OnEntry(CLIENT + "informers.impl.cache.ProcessorListener", "add", fabric8 + "handling"),
        new Patch.OnThrow(CLIENT + "informers.impl.cache.ProcessorListener", "add", fabric8 + "handlerThrew"),
        new Patch.OnEntry(CLIENT + "extended.leaderelection.LeaderElector", "start", fabric8 + "electing"),
        new Patch.OnEntry(processor, "scheduleExecutionForMaxReconciliationInterval", sdk + "awaitingResync"),
        new Patch.OnThrow(dispatcher, "reconcileExecution", sdk + "reconcilerThrew"),
        new Patch.OnEntry(cache, "put", fabric8 + "stored"),
        new Patch.OnEntry(cache, "remove", fabric8 + "stored"),
        new Patch.OnEntry(SDK + "processing.event.source.informer.InformerEventSource", "getSecondaryResources",
            sdk + "findingChildren"),
        new Patch.OnReturn(SDK + "processing.event.source.informer.TemporaryResourceCache", "getResourceFromCache",
            sdk + "foundOwnWrite"),
        new Patch.OnEntry(processor, "handleEvent", sdk + "receiving"),
        new Patch.OnEntry(processor, "submitReconciliationExecution", sdk + "submitting"),
        new Patch.OnEntry(dispatcher, "handleExecution", sdk + "dispatching"),
        new Patch.OnReturn(dispatcher, "handleExecution", sdk + "dispatched")));
    for (String read : List.of("list", "listKeys", "get", "getByKey", "index", "indexKeys", "byIndex")) {
      patches.add(new Patch.OnEntry(cache, read, fabric8 + "reading"));
    }
    patches.addAll(SocketLibraries.patches());
    patches.addAll(threadPatches());
    return List.copyOf(patches);
  }
}
