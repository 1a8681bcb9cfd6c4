package dev.kubesim.samples.deep;

import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.Map;

/**
 * Credits a ledger for each release, in the same write that names the release. When it makes up for a credit that was
 * cut short, it takes two writes, so a second crash between them has it credit the ledger again.
 */
public record CreditedTwice(Records records, boolean fixed) {
  private static final String LEDGER = "ledger";
  private static final String JOURNAL = "journal";
  private static final String BALANCE = "balance";
  private static final int CREDIT = 10;

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.shop(records).serve(fixed, new CreditedTwice(records, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    records.applyRoutine(app);
    String image = app.getSpec().image();
    boolean cutShort = records.get(JOURNAL) != null;
    ConfigMap ledger = records.get(LEDGER);
    boolean due = ledger != null && !image.equals(ledger.getData().get(Records.VALUE));
    if (ledger != null && due) {
      if (cutShort) {
        makeUp(ledger, image);
      } else {
        credit(ledger, image);
      }
    }
    if (due || cutShort) {
      records.delete(JOURNAL);
    }
  }

  private void credit(ConfigMap ledger, String image) {
    records.create(JOURNAL, Map.of(Records.VALUE, image));
    try {
      records.update(credited(ledger), image);
    } catch (KubernetesClientException e) {
      if (Records.isConflict(e)) {
        records.delete(JOURNAL);
      }
      throw e;
    }
  }

  private void makeUp(ConfigMap ledger, String image) {
    if (fixed) {
      records.update(credited(ledger), image);
    } else {
      records.client().resource(credited(ledger)).update();
      records.client().configMaps().withName(LEDGER).patch(PatchContext.of(PatchType.JSON_MERGE),
          "{\"data\": {\"value\": \"" + image + "\"}}");
    }
  }

  private static ConfigMap credited(ConfigMap ledger) {
    int balance = Integer.parseInt(ledger.getData().get(BALANCE));
    return ledger.edit().addToData(BALANCE, Integer.toString(balance + CREDIT)).build();
  }
}
