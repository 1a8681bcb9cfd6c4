package dev.kubesim.samples.deep;

import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;

/**
 * Makes a ledger anew for each image, behind a backup. If the new one is refused it puts the old one back, but drops
 * the backup first, so a crash during that undoing loses both.
 */
public record UndoCutShort(Records records, boolean fixed) {
  private static final String LEDGER = "ledger";
  private static final String BACKUP = "ledger-backup";

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.shop(records).serve(fixed, new UndoCutShort(records, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    records.applyRoutine(app);
    String image = app.getSpec().image();
    ConfigMap old = records.get(BACKUP);
    if (old == null) {
      old = records.get(LEDGER);
      if (old == null || image.equals(old.getData().get(Records.VALUE))) {
        return;
      }
      records.create(BACKUP, old.getData());
    }
    records.delete(LEDGER);
    try {
      records.create(LEDGER, Records.withValue(old, image).getData());
    } catch (KubernetesClientException e) {
      if (e.getCode() == HttpURLConnection.HTTP_FORBIDDEN) {
        undo(old);
      }
      throw e;
    }
    records.delete(BACKUP);
  }

  private void undo(ConfigMap old) {
    if (fixed) {
      records.create(LEDGER, old.getData());
      records.delete(BACKUP);
    } else {
      records.delete(BACKUP);
      records.create(LEDGER, old.getData());
    }
  }
}
