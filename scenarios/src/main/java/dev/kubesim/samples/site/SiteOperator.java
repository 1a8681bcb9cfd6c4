package dev.kubesim.samples.site;

import dev.kubesim.samples.SdkOperator;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Duration;

/** Correct: after a conflict it tries again until the cache has caught up, however many tries that takes. */
public final class SiteOperator {
  private SiteOperator() {}

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new SiteReconciler(() -> UpdateControl.<Site>noUpdate().rescheduleAfter(Duration.ofSeconds(1))));
  }
}
