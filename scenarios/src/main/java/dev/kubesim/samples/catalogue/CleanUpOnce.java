package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;

/** Takes "there was nothing to delete" for "not cleaned up yet", so a crash in clean-up keeps the finalizer. */
@ControllerConfiguration
public record CleanUpOnce(boolean fixed) implements Reconciler<Greeting>, Cleaner<Greeting> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new CleanUpOnce(Parts.isFixed(args)));
  }

  @Override
  public List<EventSource<?, Greeting>> prepareEventSources(EventSourceContext<Greeting> context) {
    return NoteWatch.of(Greeting.class, context);
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    Parts.apply(context.getClient(), Parts.note(greeting, greeting.getSpec().who()));
    return UpdateControl.patchStatus(Parts.answer(greeting));
  }

  @Override
  public DeleteControl cleanup(Greeting greeting, Context<Greeting> context) {
    boolean deleted = !context.getClient().resource(Parts.note(greeting, "")).delete().isEmpty();
    return deleted || fixed ? DeleteControl.defaultDelete() : DeleteControl.noFinalizerRemoval();
  }
}
