package dev.kubesim.engine.internal.network;

import java.util.Set;

/** The host names and the address under which a Pod finds the API server. */
public final class ApiServerNames {
  private static final Set<String> ALL = Set.of("kubernetes", "kubernetes.default", "kubernetes.default.svc",
      "kubernetes.default.svc.cluster.local", "10.96.0.1");

  private ApiServerNames() {}

  public static boolean contains(String host) {
    return ALL.contains(host);
  }
}
