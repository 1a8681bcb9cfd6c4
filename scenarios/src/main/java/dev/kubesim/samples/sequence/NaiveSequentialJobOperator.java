package dev.kubesim.samples.sequence;

import dev.kubesim.samples.SdkOperator;

/** Broken: after a change of spec, its cache may lack the Job that it has just started, so it starts a second. */
public final class NaiveSequentialJobOperator {
  private NaiveSequentialJobOperator() {}

  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new SequentialJobReconciler(false));
  }
}
