package dev.kubesim.controllers.internal.kit;

import dev.kubesim.apiserver.ApiRequest;
import java.util.HashMap;
import java.util.Map;

/** How Kubernetes' components name themselves. The part before the first slash becomes the field manager. */
public final class UserAgents {
  private static final String BUILD = "/v1.34.3 (linux/amd64) kubernetes/kubesim";

  public static final String KUBELET = "kubelet" + BUILD;
  public static final String SCHEDULER = "kube-scheduler" + BUILD + "/scheduler";

  private UserAgents() {}

  public static String controllerManager(String serviceAccount) {
    return "kube-controller-manager" + BUILD + "/system:serviceaccount:kube-system:" + serviceAccount;
  }

  public static ApiRequest sign(ApiRequest request, String userAgent) {
    Map<String, String> headers = new HashMap<>(request.headers());
    headers.put("user-agent", userAgent);
    return new ApiRequest(request.method(), request.uri(), headers, request.body());
  }
}
