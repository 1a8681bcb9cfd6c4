package dev.kubesim.engine.internal.library;

import dev.kubesim.agent.internal.Patch;
import java.util.ArrayList;
import java.util.List;

/** fabric8's client: its transport is replaced, and its informers and its leader elector are observed. */
final class Fabric8Adapter implements LibraryAdapter {
  static final String CLIENT = "io.fabric8.kubernetes.client.";
  static final String SERIALIZATION = CLIENT + "utils.KubernetesSerialization";
  static final String HOOKS = KnownLibraries.GUEST + "Fabric8Hooks#";

  @Override
  public List<String> shared() {
    return List.of(CLIENT, "io.fabric8.kubernetes.api.", "io.fabric8.zjsonpatch.", "io.fabric8.kubernetes.model.",
        "io.fabric8.kubernetes.internal.", "io.fabric8.openshift.api.", "io.fabric8.openshift.client.");
  }

  @Override
  public List<String> frameworks() {
    return List.of();
  }

  @Override
  public List<Patch> patches() {
    String cache = CLIENT + "informers.impl.cache.CacheImpl";
    List<Patch> patches = new ArrayList<>(List.of(
        new Patch.FieldValue(CLIENT + "KubernetesClientBuilder", "factory", HOOKS + "transport"),
        new Patch.OnEntry(CLIENT + "KubernetesClientBuilder", "withHttpClientFactory", HOOKS + "givenFactory"),
        new Patch.Result(CLIENT + "utils.HttpClientUtils", "getHttpClientFactory", HOOKS + "transport"),
        new Patch.PerProcess(CLIENT + "dsl.internal.VersionUsageUtils", "UNSTABLE_TYPES"),
        new Patch.PerProcess(CLIENT + "utils.Utils", "SHARED_SCHEDULER"),
        new Patch.PerProcess(CLIENT + "utils.Utils", "random"),
        new Patch.PerProcess(CLIENT + "utils.Utils", "leastSigBits"),
        new Patch.Creation(CLIENT + "KubernetesClientBuilder", SERIALIZATION, HOOKS + "serialization"),
        // Each client and each request works these out again, with regular expressions: a fifth of a short run.
        new Patch.Remembered(CLIENT + "utils.URLUtils", "join"),
        new Patch.Remembered("io.fabric8.kubernetes.api.Pluralize", "toPlural"),
        new Patch.Remembered(CLIENT + "utils.Utils", "convertSystemPropertyNameToEnvVar"),
        new Patch.OnEntry(SERIALIZATION, "registerKubernetesResource", HOOKS + "customising"),
        new Patch.OnEntry(SERIALIZATION, "getUnmatchedFieldTypeModule", HOOKS + "customising"),
        new Patch.OnEntry(CLIENT + "informers.impl.cache.Reflector", "listSyncAndWatch", HOOKS + "listing"),
        new Patch.OnEntry(CLIENT + "informers.impl.cache.ProcessorStore", "resync", HOOKS + "resyncing"),
        new Patch.OnEntry(CLIENT + "informers.impl.cache.ProcessorListener", "add", HOOKS + "handling"),
        new Patch.OnThrow(CLIENT + "informers.impl.cache.ProcessorListener", "add", HOOKS + "handlerThrew"),
        new Patch.OnEntry(CLIENT + "extended.leaderelection.LeaderElector", "start", HOOKS + "electing"),
        new Patch.OnEntry(cache, "put", HOOKS + "stored"),
        new Patch.OnEntry(cache, "remove", HOOKS + "stored")));
    for (String read : List.of("list", "listKeys", "get", "getByKey", "index", "indexKeys", "byIndex")) {
      patches.add(new Patch.OnEntry(cache, read, HOOKS + "reading"));
    }
    for (String client : List.of("jdkhttp.JdkHttpClientImpl", "okhttp.OkHttpClientImpl", "vertx.VertxHttpClient",
        "vertx5.Vertx5HttpClient", "jetty.JettyHttpClient")) {
      for (String method : List.of("consumeBytesDirect", "buildWebSocketDirect")) {
        patches.add(new Patch.OnEntry(CLIENT + client, method, KnownLibraries.GUEST + "SocketHooks#sending"));
      }
    }
    for (String threaded : List.of("informers.", "extended.leaderelection.", "dsl.internal.AbstractWatchManager",
        "dsl.internal.Watch", "utils.internal.SerialExecutor")) {
      patches.add(new Patch.Interleaved(CLIENT + threaded));
    }
    return patches;
  }
}
