package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;

/**
 * Applies a status by name alone. After a delete and a create, the Java Operator SDK can reconcile the old object and
 * the new one at once, so the old one's status can land last, on the new one.
 */
@ControllerConfiguration
public record Namesake(boolean fixed) implements Reconciler<Greeting> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new Namesake(Parts.isFixed(args)));
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    Greeting answer = Parts.answer(greeting);
    return fixed ? Parts.answerIfSame(context.getClient(), greeting, answer) : UpdateControl.patchStatus(answer);
  }
}
