package dev.kubesim.samples.webhook;

import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Applies a Deployment for each Greeting, again if it is deleted, and every 5 minutes in case that went unseen. */
@ControllerConfiguration(
    maxReconciliationInterval = @MaxReconciliationInterval(interval = 5, timeUnit = TimeUnit.MINUTES))
final class DeploymentReconciler implements Reconciler<Greeting> {
  @Override
  public List<EventSource<?, Greeting>> prepareEventSources(EventSourceContext<Greeting> context) {
    return List.of(new InformerEventSource<>(InformerEventSourceConfiguration.from(Deployment.class, Greeting.class)
        .withOnAddFilter(added -> false).withOnUpdateFilter((after, before) -> false).build(), context));
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    Map<String, String> labels = Map.of("app", greeting.getMetadata().getName());
    Deployment deployment = new DeploymentBuilder().withNewMetadata().withName(greeting.getMetadata().getName())
        .withNamespace(greeting.getMetadata().getNamespace()).endMetadata().withNewSpec()
        .withNewSelector().withMatchLabels(labels).endSelector().withNewTemplate().withNewMetadata().withLabels(labels)
        .endMetadata().withNewSpec().addNewContainer().withName("greeter").withImage("greeter:1").endContainer()
        .endSpec().endTemplate().endSpec().build();
    deployment.addOwnerReference(greeting);
    context.getClient().resource(deployment).forceConflicts().serverSideApply();
    return UpdateControl.noUpdate();
  }
}
