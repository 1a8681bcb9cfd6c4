package dev.kubesim.samples.deep;

import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClientException;

/** If its update of a ledger conflicts, it deletes the ledger and creates it again. A crash in between loses it. */
public record ForcedReplace(Records records, boolean fixed) {
  private static final String LEDGER = "ledger";

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.shop(records).serve(fixed, new ForcedReplace(records, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    records.applyRoutine(app);
    String image = app.getSpec().image();
    ConfigMap ledger = records.get(LEDGER);
    if (ledger == null || image.equals(ledger.getData().get(Records.VALUE))) {
      return;
    }
    try {
      records.update(ledger, image);
    } catch (KubernetesClientException e) {
      if (fixed || !Records.isConflict(e)) {
        throw e;
      }
      records.delete(LEDGER);
      records.create(LEDGER, Records.withValue(ledger, image).getData());
    }
  }
}
