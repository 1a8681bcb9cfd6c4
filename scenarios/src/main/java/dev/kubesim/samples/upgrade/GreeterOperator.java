package dev.kubesim.samples.upgrade;

import dev.kubesim.samples.SdkOperator;

/** Selects its Pods by the one label that never changes. */
public final class GreeterOperator {
  private GreeterOperator() {}

  /** Its one argument is its version. */
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new GreeterReconciler(args[0], false));
  }
}
