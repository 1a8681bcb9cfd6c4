package dev.kubesim.samples.billing;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.HashSet;
import java.util.Set;

/** Broken: only this process knows which Orders it has billed, so the next leader bills them all again. */
public final class DoubleBillingController {
  private static final Set<String> billed = new HashSet<>();

  private DoubleBillingController() {}

  public static void main(String[] args) {
    new OrderLoop(DoubleBillingController::bill).run();
  }

  private static void bill(KubernetesClient client, Order order) {
    if (!billed.contains(order.getMetadata().getUid())) {
      ConfigMap invoice = Invoices.draft(order);
      invoice.getMetadata().setGenerateName("invoice-");
      client.resource(invoice).create();
      billed.add(order.getMetadata().getUid());
    }
  }
}
