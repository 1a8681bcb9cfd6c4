package dev.kubesim.samples.deep;

import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ConfigMap;

/**
 * Makes a ledger anew for each image, behind a backup. If that was cut short, it drops the backup before restoring
 * the ledger, so a second crash loses both.
 */
public record HastyRestore(Records records, boolean fixed) {
  private static final String LEDGER = "ledger";
  private static final String BACKUP = "ledger-backup";

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.shop(records).serve(fixed, new HastyRestore(records, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    records.applyRoutine(app);
    ConfigMap backup = records.get(BACKUP);
    if (backup != null) {
      restore(backup);
    }
    ConfigMap ledger = records.get(LEDGER);
    if (ledger != null && !app.getSpec().image().equals(ledger.getData().get(Records.VALUE))) {
      records.create(BACKUP, ledger.getData());
      records.delete(LEDGER);
      records.create(LEDGER, Records.withValue(ledger, app.getSpec().image()).getData());
      records.delete(BACKUP);
    }
  }

  private void restore(ConfigMap backup) {
    if (records.get(LEDGER) != null) {
      records.delete(BACKUP);
    } else if (fixed) {
      records.create(LEDGER, backup.getData());
      records.delete(BACKUP);
    } else {
      records.delete(BACKUP);
      records.create(LEDGER, backup.getData());
    }
  }
}
