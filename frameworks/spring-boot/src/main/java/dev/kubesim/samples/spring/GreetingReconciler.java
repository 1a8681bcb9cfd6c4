package dev.kubesim.samples.spring;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import org.springframework.stereotype.Component;

/** Keeps one card, a ConfigMap, for each Greeting. */
@Component
public class GreetingReconciler implements Reconciler<Greeting> {
  private final CardNames names;

  GreetingReconciler(CardNames names) {
    this.names = names;
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    ConfigMap card = new ConfigMapBuilder().withNewMetadata().withNamespace(greeting.getMetadata().getNamespace())
        .withName(names.of(greeting)).addToLabels("card", greeting.getMetadata().getName()).endMetadata()
        .addToData("text", "Hello, " + greeting.getSpec().who()).build();
    card.addOwnerReference(greeting);
    context.getClient().resource(card).forceConflicts().serverSideApply();
    return UpdateControl.noUpdate();
  }
}
