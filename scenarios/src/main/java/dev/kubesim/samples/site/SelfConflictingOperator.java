package dev.kubesim.samples.site;

import dev.kubesim.samples.SdkOperator;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;

/**
 * Broken: after a conflict it waits for the other writer's event to start the next reconcile. When two edits come
 * close together, the other writer is this operator, whose own events are filtered out, and the second edit is lost.
 */
public final class SelfConflictingOperator {
  private SelfConflictingOperator() {}

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new SiteReconciler(UpdateControl::noUpdate));
  }
}
