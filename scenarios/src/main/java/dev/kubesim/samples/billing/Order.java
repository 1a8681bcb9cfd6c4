package dev.kubesim.samples.billing;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;

/** A purchase that must be billed exactly once. */
@Group("example.com")
@Version("v1")
@Plural("orders")
public final class Order extends CustomResource<Order.Spec, Void> implements Namespaced {
  /** What was bought. */
  public record Spec(int cents) {}
}
