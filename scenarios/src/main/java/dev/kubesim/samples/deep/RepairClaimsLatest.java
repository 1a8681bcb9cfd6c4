package dev.kubesim.samples.deep;

import dev.kubesim.samples.greeting.Greeting;
import java.util.Map;

/**
 * Publishes a card under a journal. When it repairs one that was cut short, it reports the latest generation as done,
 * so an edit that lands during the repair is never published.
 */
public record RepairClaimsLatest(Records records, boolean fixed) {
  private static final String JOURNAL = "journal";
  private static final String CARD = "card";

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.hello(records).serve(fixed, new RepairClaimsLatest(records, fixed)::reconcile);
  }

  private void reconcile(Greeting cached) {
    Greeting greeting = records.client().resource(cached).get();
    if (greeting == null) {
      return;
    }
    records.applyRoutine(greeting);
    if (records.get(JOURNAL) != null) {
      repair(greeting);
    } else if (greeting.getStatus() == null
        || greeting.getStatus().observedGeneration() != greeting.getMetadata().getGeneration()
        || (fixed && !records.holds(CARD, greeting.getSpec().who()))) {
      records.create(JOURNAL, Map.of(Records.VALUE, greeting.getSpec().who()));
      records.apply(greeting, CARD, greeting.getSpec().who());
      records.delete(JOURNAL);
      reportDone(greeting);
    }
  }

  private void repair(Greeting greeting) {
    records.apply(greeting, CARD, greeting.getSpec().who());
    records.delete(JOURNAL);
    // Reading it again avoids a conflict, which is the very thing that would have told of an edit.
    Greeting latest = fixed ? greeting : records.client().resource(greeting).get();
    if (latest != null) {
      reportDone(latest);
    }
  }

  private void reportDone(Greeting greeting) {
    greeting.setStatus(new Greeting.Status(greeting.getMetadata().getGeneration(), "Published"));
    records.client().resource(greeting).updateStatus();
  }
}
