package dev.kubesim.samples.billing;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;

/** Correct: an invoice is named after its Order, so the API server refuses a second one, whoever sends it. */
public final class BillingController {
  private BillingController() {}

  public static void main(String[] args) {
    new OrderLoop(BillingController::bill).run();
  }

  private static void bill(KubernetesClient client, Order order) {
    ConfigMap invoice = Invoices.draft(order);
    invoice.getMetadata().setName("invoice-" + order.getMetadata().getUid());
    try {
      client.resource(invoice).create();
    } catch (KubernetesClientException e) {
      if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
        throw e;
      }
    }
  }
}
