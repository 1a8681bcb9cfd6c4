package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;

/** Creates a child under a generated name and then records that in the status, so a crash in between makes a second. */
@ControllerConfiguration
public record RecordedLater(boolean fixed) implements Reconciler<Greeting> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new RecordedLater(Parts.isFixed(args)));
  }

  @Override
  public List<EventSource<?, Greeting>> prepareEventSources(EventSourceContext<Greeting> context) {
    return fixed ? NoteWatch.of(Greeting.class, context) : List.of();
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    ConfigMap card = Parts.note(greeting, "card");
    if (fixed) {
      Parts.apply(context.getClient(), card);
    } else if (greeting.getStatus() == null) {
      context.getClient()
          .resource(card.edit().editMetadata().withName(null).withGenerateName("card-").endMetadata().build()).create();
    }
    return UpdateControl.patchStatus(Parts.answer(greeting));
  }
}
