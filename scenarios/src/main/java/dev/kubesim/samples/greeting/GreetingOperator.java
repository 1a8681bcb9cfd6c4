package dev.kubesim.samples.greeting;

import dev.kubesim.samples.SdkOperator;

/** Correct, as long as the SDK reports every spec edit. */
public final class GreetingOperator {
  private GreetingOperator() {}

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new GreetingReconciler());
  }
}
