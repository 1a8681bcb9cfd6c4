package dev.kubesim.samples.sequence;

import dev.kubesim.samples.SdkOperator;

/** Correct: before it starts a Job, it asks the API server which ones there are. */
public final class SequentialJobOperator {
  private SequentialJobOperator() {}

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new SequentialJobReconciler(true));
  }
}
