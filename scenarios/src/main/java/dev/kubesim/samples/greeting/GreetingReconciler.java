package dev.kubesim.samples.greeting;

import dev.kubesim.samples.ObjectMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;

/** Answers each generation of a Greeting in its status. */
@ControllerConfiguration
public final class GreetingReconciler implements Reconciler<Greeting> {
  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    Greeting patch = new Greeting();
    patch.setMetadata(ObjectMetadata.identityOf(greeting));
    patch.setStatus(new Greeting.Status(greeting.getMetadata().getGeneration(), "Hello, " + greeting.getSpec().who()));
    return UpdateControl.patchStatus(patch);
  }
}
