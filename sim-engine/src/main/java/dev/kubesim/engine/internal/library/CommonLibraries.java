package dev.kubesim.engine.internal.library;

import dev.kubesim.agent.internal.Patch;
import java.util.ArrayList;
import java.util.List;

/** The libraries that know nothing of Kubernetes: serialisers, logging, HTTP and application frameworks. */
final class CommonLibraries implements LibraryAdapter {

  @Override
  public List<String> shared() {
    return List.of("com.fasterxml.jackson.", "tools.jackson.", "org.yaml.", "org.snakeyaml.", "com.google.gson.",
        "com.google.protobuf.", "kotlin.", "scala.", "org.assertj.", "org.opentest4j.");
  }

  @Override
  public List<String> frameworks() {
    return List.of("org.slf4j.", "ch.qos.logback.", "org.apache.logging.", "org.apache.log4j.",
        "org.apache.commons.logging.", "com.lmax.disruptor.", "org.jboss.", "org.wildfly.", "org.springframework.",
        "io.quarkus.", "io.quarkiverse.", "io.smallrye.", "io.micronaut.", "org.eclipse.microprofile.", "jakarta.",
        "org.hibernate.", "net.bytebuddy.", "org.aspectj.", "io.netty.", "io.vertx.", "reactor.", "org.jctools.",
        "org.apache.catalina.", "org.apache.coyote.", "org.apache.tomcat.", "org.apache.juli.", "org.apache.naming.",
        "org.apache.el.", "org.eclipse.jetty.", "io.undertow.", "org.xnio.", "io.micrometer.", "io.prometheus.",
        "io.opentelemetry.", "org.LatencyUtils.", "org.HdrHistogram.", "scala.concurrent.", "okhttp3.", "okio.",
        "io.gsonfire.", "org.apache.hc.", "org.apache.http.", "org.bouncycastle.", "retrofit2.", "feign.");
  }

  @Override
  public List<Patch> patches() {
    List<Patch> patches = new ArrayList<>(List.of(
        new Patch.Replaced("org.slf4j.LoggerFactory", "getLogger", KnownLibraries.GUEST + "LoggerHooks#logger"),
        new Patch.Substitute("reactor.netty.tcp.TcpResources", "getOrCreateDefaultResolver",
            KnownLibraries.GUEST + "NettyHooks#resolver")));
    // Here Jackson calls the application only to fill a cache.
    String jackson = "com.fasterxml.jackson.databind.";
    for (String method : List.of("_createAndCacheUntypedSerializer", "handlePrimaryContextualization",
        "handleSecondaryContextualization", "findKeySerializer")) {
      patches.add(new Patch.OneTime(jackson + "SerializerProvider", method));
    }
    String cache = jackson + "deser.DeserializerCache";
    patches.add(new Patch.ShortCut(cache, "_createAndCacheValueDeserializer", 3,
        KnownLibraries.GUEST + "JacksonHooks#deserialiser"));
    patches.add(new Patch.OneTime(cache, "_createAndCacheValueDeserializer"));
    patches.add(new Patch.OneTime(jackson + "DeserializationContext", "handleSecondaryContextualization"));
    return patches;
  }
}
