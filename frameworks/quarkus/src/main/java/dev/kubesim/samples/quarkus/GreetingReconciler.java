package dev.kubesim.samples.quarkus;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.quarkus.logging.Log;
import jakarta.inject.Inject;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Writes a card for each generation of a Greeting. If it reports that first, a crash in between loses the card. */
public class GreetingReconciler implements Reconciler<Greeting> {
  @Inject
  KubernetesClient client;

  @ConfigProperty(name = "cards.report-first")
  boolean reportFirst;

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    long generation = greeting.getMetadata().getGeneration();
    if (greeting.getStatus() != null && greeting.getStatus().observedGeneration() == generation) {
      return UpdateControl.noUpdate();
    }
    Log.infof("Writing the card for generation %d of %s", generation, greeting.getMetadata().getName());
    if (reportFirst) {
      report(greeting);
      writeCard(greeting);
    } else {
      writeCard(greeting);
      report(greeting);
    }
    return UpdateControl.noUpdate();
  }

  private void writeCard(Greeting greeting) {
    ConfigMap card = new ConfigMapBuilder().withNewMetadata().withNamespace(greeting.getMetadata().getNamespace())
        .withName(greeting.getMetadata().getName()).endMetadata()
        .addToData("text", "Hello, " + greeting.getSpec().who()).build();
    card.addOwnerReference(greeting);
    client.resource(card).forceConflicts().serverSideApply();
  }

  private void report(Greeting greeting) {
    client.resource(greeting).subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE),
        "{\"status\": {\"observedGeneration\": " + greeting.getMetadata().getGeneration() + "}}");
  }
}
