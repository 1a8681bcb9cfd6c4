package dev.kubesim.samples.deep;

import dev.kubesim.samples.webapp.WebApp;

/** Writes many shards, marks the release as done, and only then writes the index. A crash there leaves it stale. */
public record LateIndex(Records records, boolean fixed) {
  private static final int SHARDS = 24;
  private static final String RELEASE = "release";
  private static final String INDEX = "index";

  public static void main(String[] args) throws InterruptedException {
    Records records = Records.connect();
    boolean fixed = Records.isFixed(args);
    Singleton.shop(records).serve(fixed, new LateIndex(records, fixed)::reconcile);
  }

  private void reconcile(WebApp app) {
    String image = app.getSpec().image();
    for (int shard = 0; shard < SHARDS; shard++) {
      records.apply(app, "shard-" + shard, image);
    }
    if (fixed) {
      records.apply(app, INDEX, image);
      records.apply(app, RELEASE, image);
    } else if (!records.holds(RELEASE, image)) {
      records.apply(app, RELEASE, image);
      records.apply(app, INDEX, image);
    }
  }
}
