package dev.kubesim.engine.internal.library;

import dev.kubesim.agent.Patch;
import java.util.ArrayList;
import java.util.List;

/** What the engine knows of the libraries that go over sockets: the official client, and HTTP clients and servers. */
final class SocketLibraries {
  private static final String OFFICIAL = "io.kubernetes.client.";

  /** Their static fields are constants and caches. OkHttp's are not: they hold its threads. */
  private static final List<String> SHARED = List.of(OFFICIAL + "openapi.models.", OFFICIAL + "proto.",
      OFFICIAL + "fluent.", "com.google.gson.", "com.google.protobuf.");
  private static final List<String> FRAMEWORKS =
      List.of(OFFICIAL, "okhttp3.", "okio.", "io.gsonfire.", "org.apache.hc.",
          "org.apache.http.", "org.bouncycastle.", "retrofit2.", "feign.");

  private SocketLibraries() {}

  static boolean isShared(String className) {
    return SHARED.stream().anyMatch(className::startsWith);
  }

  static boolean isFramework(String className) {
    return FRAMEWORKS.stream().anyMatch(className::startsWith) && !isShared(className)
        && !className.startsWith(OFFICIAL + "examples.");
  }

  static List<Patch> patches() {
    String hooks = KnownLibraries.GUEST + "OfficialClientHooks#";
    String informer = OFFICIAL + "informer.cache.";
    List<Patch> patches = new ArrayList<>(List.of(
        new Patch.OnEntry(informer + "ReflectorRunnable", "run", hooks + "listing"),
        new Patch.OnEntry(informer + "Controller", "processLoop", hooks + "filling"),
        new Patch.OnEntry(OFFICIAL + "informer.ResyncRunnable", "run", hooks + "filling"),
        new Patch.OnEntry(informer + "Cache", "add", hooks + "stored"),
        new Patch.OnEntry(informer + "Cache", "update", hooks + "stored"),
        new Patch.OnEntry(informer + "Cache", "delete", hooks + "removed"),
        new Patch.OnEntry(OFFICIAL + "extended.workqueue.DefaultWorkQueue", "add", hooks + "queueing"),
        new Patch.Substitute("reactor.netty.tcp.TcpResources", "getOrCreateDefaultResolver",
            KnownLibraries.GUEST + "NettyHooks#resolver"),
        new Patch.BusyWait(OFFICIAL + "util.wait.Wait", "poll"),
        new Patch.Call(OFFICIAL + "extended.controller.DefaultController", "reconcile", hooks + "reconcile")));
    for (String read : List.of("list", "listKeys", "getByKey", "index", "indexKeys", "byIndex")) {
      patches.add(new Patch.OnEntry(informer + "Cache", read, hooks + "reading"));
    }
    for (String client : List.of("jdkhttp.JdkHttpClientImpl", "okhttp.OkHttpClientImpl", "vertx.VertxHttpClient",
        "vertx5.Vertx5HttpClient", "jetty.JettyHttpClient")) {
      for (String method : List.of("consumeBytesDirect", "buildWebSocketDirect")) {
        patches.add(new Patch.OnEntry("io.fabric8.kubernetes.client." + client, method,
            KnownLibraries.GUEST + "SocketHooks#sending"));
      }
    }
    return patches;
  }
}
