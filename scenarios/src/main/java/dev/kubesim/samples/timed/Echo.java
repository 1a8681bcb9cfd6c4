package dev.kubesim.samples.timed;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import dev.kubesim.samples.greeting.GreetingReconciler;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;

/** Reconciles every change to a Greeting, and writes only after an edit of its spec. Its argument is its workers. */
@ControllerConfiguration(generationAwareEventProcessing = false)
public final class Echo implements Reconciler<Greeting> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new Echo(), settings -> settings.withConcurrentReconciliationThreads(Integer.parseInt(args[0])));
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    boolean answered = greeting.getStatus() != null
        && greeting.getStatus().observedGeneration() == greeting.getMetadata().getGeneration();
    return answered ? UpdateControl.noUpdate() : new GreetingReconciler().reconcile(greeting, context);
  }
}
