package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.json.JsonObject;

/** What a Service has, by the type in its spec. */
public final class ServiceTypes {
  private ServiceTypes() {}

  public static boolean isExternallyReachable(JsonObject spec) {
    return hasNodePorts(spec) || (spec.text("type").equals("ClusterIP") && spec.has("externalIPs"));
  }

  public static boolean hasAddress(JsonObject spec) {
    return !spec.text("type").equals("ExternalName");
  }

  public static boolean hasNodePorts(JsonObject spec) {
    return spec.text("type").equals("NodePort") || isBalanced(spec);
  }

  public static boolean hasHealthPort(JsonObject spec) {
    return isBalanced(spec) && spec.text("externalTrafficPolicy").equals("Local");
  }

  public static boolean isBalanced(JsonObject spec) {
    return spec.text("type").equals("LoadBalancer");
  }
}
