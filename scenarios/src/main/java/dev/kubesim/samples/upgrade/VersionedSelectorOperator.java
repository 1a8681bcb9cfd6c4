package dev.kubesim.samples.upgrade;

import dev.kubesim.samples.SdkOperator;

/** Broken: its version is in the selector, which cannot change, so no later version can take its Deployments over. */
public final class VersionedSelectorOperator {
  private VersionedSelectorOperator() {}

  /** Its one argument is its version. */
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new GreeterReconciler(args[0], true));
  }
}
