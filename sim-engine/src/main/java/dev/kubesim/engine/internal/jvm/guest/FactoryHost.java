package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.engine.scenario.Lambda;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import java.util.function.Supplier;

/** The main class for a Java test's factories of reconcilers: an operator with the SDK's default settings. */
public final class FactoryHost {
  private FactoryHost() {}

  public static void main(String[] lambdas) {
    Operator operator = new Operator();
    for (String lambda : lambdas) {
      Supplier<?> factory = (Supplier<?>) new Lambda(lambda).open(FactoryHost.class.getClassLoader());
      operator.register((Reconciler<?>) factory.get());
    }
    operator.start();
  }
}
