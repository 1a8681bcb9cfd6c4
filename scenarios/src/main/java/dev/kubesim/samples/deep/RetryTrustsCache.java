package dev.kubesim.samples.deep;

import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes one receipt under a generated name, and then notes it in a ledger. After a conflict it waits for its cache to
 * catch up and looks for the receipt there, so a watch that is later still makes it write a second.
 */
public record RetryTrustsCache(Records records, SharedIndexInformer<ConfigMap> receipts, boolean fixed) {
  private static final String RECEIPT = "receipt";
  private static final Duration CATCHING_UP = Duration.ofSeconds(3);

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    SharedIndexInformer<ConfigMap> receipts = records.client().configMaps().withLabel(RECEIPT).inform();
    boolean fixed = Records.isFixed(args);
    Singleton.shop(records).serve(fixed, new RetryTrustsCache(records, receipts, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    records.applyRoutine(app);
    try {
      record(app, liveReceipts());
    } catch (KubernetesClientException e) {
      if (!Records.isConflict(e)) {
        throw e;
      }
      LockSupport.parkNanos(CATCHING_UP.toNanos());
      record(app, fixed ? liveReceipts() : receipts.getStore().list());
    }
  }

  private List<ConfigMap> liveReceipts() {
    return records.client().configMaps().withLabel(RECEIPT).list().getItems();
  }

  private void record(WebApp app, List<ConfigMap> existing) {
    if (existing.isEmpty()) {
      records.client().resource(new ConfigMapBuilder().withNewMetadata().withGenerateName("receipt-")
          .addToLabels(RECEIPT, app.getMetadata().getName()).endMetadata().build()).create();
    }
    ConfigMap ledger = records.get("ledger");
    if (ledger != null) {
      records.update(ledger, app.getSpec().image());
    }
  }
}
