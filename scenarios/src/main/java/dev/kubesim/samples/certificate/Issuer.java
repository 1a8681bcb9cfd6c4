package dev.kubesim.samples.certificate;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** Signs Certificates. */
@Group("example.com")
@Version("v1")
public final class Issuer extends CustomResource<Issuer.Spec, Void> implements Namespaced {
  /** Who signs. */
  public record Spec(String authority) {}
}
