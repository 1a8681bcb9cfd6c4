package dev.kubesim.samples.webapp;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;

/** A number of identical Pods. */
@Group("example.com")
@Version("v1")
@Plural("webapps")
public final class WebApp extends CustomResource<WebApp.Spec, WebApp.Status> implements Namespaced {
  /** What the user wants. */
  public record Spec(int replicas, String image) {}

  /** What the operator last saw. */
  public record Status(int replicas, int readyReplicas) {}
}
