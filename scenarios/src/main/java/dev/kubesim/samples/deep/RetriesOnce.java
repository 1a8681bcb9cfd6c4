package dev.kubesim.samples.deep;

import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClientException;

/**
 * Tries an update of a ledger again after a conflict. When that one conflicts too it leaves the rest to the next
 * reconcile, which nothing asks for.
 */
public record RetriesOnce(Records records, boolean fixed) {
  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.shop(records).serve(fixed, new RetriesOnce(records, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    records.applyRoutine(app);
    if (tryUpdate(app)) {
      return;
    }
    boolean updated = tryUpdate(app);
    if (!updated && fixed) {
      throw new KubernetesClientException("the ledger keeps changing");
    }
  }

  private boolean tryUpdate(WebApp app) {
    ConfigMap ledger = records.get("ledger");
    try {
      if (ledger != null && !app.getSpec().image().equals(ledger.getData().get(Records.VALUE))) {
        records.update(ledger, app.getSpec().image());
      }
      return true;
    } catch (KubernetesClientException e) {
      if (!Records.isConflict(e)) {
        throw e;
      }
      return false;
    }
  }
}
