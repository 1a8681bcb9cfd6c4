package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;

/** Marks a generation as done before doing its work, so a crash in between leaves the work undone. */
@ControllerConfiguration
public record StatusFirst(boolean fixed) implements Reconciler<Greeting> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new StatusFirst(Parts.isFixed(args)));
  }

  @Override
  public List<EventSource<?, Greeting>> prepareEventSources(EventSourceContext<Greeting> context) {
    return fixed ? NoteWatch.of(Greeting.class, context) : List.of();
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    if (!fixed) {
      if (Parts.observed(greeting) == greeting.getMetadata().getGeneration()) {
        return UpdateControl.noUpdate();
      }
      Parts.answerIfUnchanged(context.getClient(), greeting);
    }
    Parts.apply(context.getClient(), Parts.note(greeting, greeting.getSpec().who()));
    return Parts.answerIfSame(context.getClient(), greeting, Parts.answer(greeting));
  }
}
