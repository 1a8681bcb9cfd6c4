package dev.kubesim.samples.webapp;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.webapp.Expectations.Write;

/** Broken: it waits for its creates but not its deletes. Having gone from 5 Pods to 3 it may see 5, and drop to 1. */
public final class OverDeletingOperator {
  private OverDeletingOperator() {}

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new WebAppReconciler(new Expectations(Write.CREATE)));
  }
}
