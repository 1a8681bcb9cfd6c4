package dev.kubesim.samples.webapp;

import dev.kubesim.samples.SdkOperator;

/** Broken: it trusts the cache. Having made 5 Pods it may see 3, and make 2 more. */
public final class OverCreatingOperator {
  private OverCreatingOperator() {}

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new WebAppReconciler(new Expectations()));
  }
}
