package dev.kubesim.samples.certificate;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** A request to an Issuer. */
@Group("example.com")
@Version("v1")
public final class Certificate extends CustomResource<Certificate.Spec, Certificate.Status> implements Namespaced {
  /** The name of the Issuer to ask. */
  public record Spec(String issuer) {}

  /** {@code Issued} or {@code NoIssuer}. */
  public record Status(String state) {}
}
