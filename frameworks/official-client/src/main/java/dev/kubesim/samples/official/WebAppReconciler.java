package dev.kubesim.samples.official;

import io.kubernetes.client.extended.controller.reconciler.Reconciler;
import io.kubernetes.client.extended.controller.reconciler.Request;
import io.kubernetes.client.extended.controller.reconciler.Result;
import io.kubernetes.client.informer.cache.Lister;
import io.kubernetes.client.openapi.ApiException;
import io.kubernetes.client.openapi.apis.CoreV1Api;
import io.kubernetes.client.openapi.models.V1Container;
import io.kubernetes.client.openapi.models.V1ObjectMeta;
import io.kubernetes.client.openapi.models.V1OwnerReference;
import io.kubernetes.client.openapi.models.V1Pod;
import io.kubernetes.client.openapi.models.V1PodSpec;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;

/**
 * Keeps a WebApp's Pods. With generated names it counts a cache that may lack its own creates, and so makes too many.
 * With numbered names, a second create of the same Pod is refused.
 */
record WebAppReconciler(CoreV1Api core, Lister<WebApp> apps, Lister<V1Pod> pods, boolean numbersPods)
    implements
      Reconciler {
  private static final String APP = "app";

  static String appOf(V1Pod pod) {
    Map<String, String> labels = pod.getMetadata().getLabels();
    return labels == null ? "" : labels.getOrDefault(APP, "");
  }

  @Override
  public Result reconcile(Request request) {
    WebApp app = apps.namespace(request.getNamespace()).get(request.getName());
    if (app == null) {
      return new Result(false);
    }
    List<String> names = pods.namespace(request.getNamespace()).list().stream()
        .filter(pod -> appOf(pod).equals(request.getName())).map(pod -> pod.getMetadata().getName()).toList();
    try {
      for (int i = numbersPods ? 0 : names.size(); i < app.getSpec().replicas(); i++) {
        if (!numbersPods) {
          create(app, new V1ObjectMeta().generateName(request.getName() + "-"));
        } else if (!names.contains(request.getName() + "-" + i)) {
          create(app, new V1ObjectMeta().name(request.getName() + "-" + i));
        }
      }
    } catch (ApiException e) {
      if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
        throw new IllegalStateException(e);
      }
      return new Result(true);
    }
    return new Result(false);
  }

  private void create(WebApp app, V1ObjectMeta metadata) throws ApiException {
    V1ObjectMeta owner = app.getMetadata();
    metadata.putLabelsItem(APP, owner.getName()).addOwnerReferencesItem(new V1OwnerReference().controller(true)
        .apiVersion("example.com/v1").kind("WebApp").name(owner.getName()).uid(owner.getUid()));
    V1PodSpec spec = new V1PodSpec().addContainersItem(new V1Container().name("web").image(app.getSpec().image()));
    core.createNamespacedPod(owner.getNamespace(), new V1Pod().metadata(metadata).spec(spec.overhead(null))).execute();
  }
}
