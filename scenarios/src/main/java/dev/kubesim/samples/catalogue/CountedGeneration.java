package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;

/** Adds one to observedGeneration in each reconcile, as if there were exactly one for each edit. */
@ControllerConfiguration
public record CountedGeneration(boolean fixed) implements Reconciler<Greeting> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new CountedGeneration(Parts.isFixed(args)));
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    long generation = fixed ? greeting.getMetadata().getGeneration() : Parts.observed(greeting) + 1;
    return Parts.answerIfSame(context.getClient(), greeting, Parts.answer(greeting, generation, "Hello"));
  }
}
