package dev.kubesim.samples.deep;

import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Map;

/**
 * Switches a ledger to a new release under a journal. When it resumes a switch that was cut short, it takes a conflict
 * to mean that somebody else has finished the job.
 */
public record AssumedFinished(Records records, boolean fixed) {
  private static final String JOURNAL = "journal";
  private static final String RELEASE = "release";

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.shop(records).serve(fixed, new AssumedFinished(records, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    records.applyRoutine(app);
    String image = app.getSpec().image();
    if (records.get(JOURNAL) != null) {
      resume(app);
    } else if (!records.holds(RELEASE, image)) {
      records.create(JOURNAL, Map.of(Records.VALUE, image));
      records.apply(app, RELEASE, image);
      switchTo(image);
      records.delete(JOURNAL);
    }
  }

  private void resume(WebApp app) {
    records.apply(app, RELEASE, app.getSpec().image());
    try {
      switchTo(app.getSpec().image());
    } catch (KubernetesClientException e) {
      if (fixed || !Records.isConflict(e)) {
        throw e;
      }
    }
    records.delete(JOURNAL);
  }

  private void switchTo(String image) {
    ConfigMap ledger = records.get("ledger");
    if (ledger != null) {
      records.update(ledger, image);
    }
  }
}
