package dev.kubesim.samples.webapp;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.webapp.Expectations.Write;

/** Correct: it scales only once the cache shows all of its earlier creates and deletes. */
public final class WebAppOperator {
  private WebAppOperator() {}

  public static void main(String[] args) throws InterruptedException {
    NamesakeGuard guard = new NamesakeGuard(new Expectations(Write.CREATE, Write.DELETE));
    SdkOperator.run(guard, settings -> {}, controller -> controller.withOnUpdateFilter(guard::needsReconciling));
  }
}
