package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Instant;

/** Hears of every change, and puts the time in the status, so each write brings the next. */
@ControllerConfiguration(generationAwareEventProcessing = false)
public record StampedStatus(boolean fixed) implements Reconciler<Greeting> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new StampedStatus(Parts.isFixed(args)));
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    return UpdateControl.patchStatus(
        Parts.answer(greeting, greeting.getMetadata().getGeneration(), fixed ? "Hello" : "Hello at " + Instant.now()));
  }
}
