package dev.kubesim.samples.billing;

import dev.kubesim.samples.ObjectMetadata;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;

/** An invoice is a ConfigMap, labelled with its Order's name. */
final class Invoices {
  private Invoices() {}

  /** An invoice that has no name yet. */
  static ConfigMap draft(Order order) {
    return new ConfigMapBuilder().withNewMetadata().withNamespace(order.getMetadata().getNamespace())
        .addToLabels("example.com/order", order.getMetadata().getName())
        .withOwnerReferences(ObjectMetadata.controlledBy(order)).endMetadata()
        .addToData("cents", Integer.toString(order.getSpec().cents())).build();
  }
}
