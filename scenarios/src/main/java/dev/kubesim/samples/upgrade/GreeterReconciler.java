package dev.kubesim.samples.upgrade;

import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Applies a Deployment whose Pods have the operator's version as a label. It has no watch, so it polls. */
// By generation alone, the SDK would take a Greeting that was made again while its watch was down for the old one.
@ControllerConfiguration(generationAwareEventProcessing = false,
    maxReconciliationInterval = @MaxReconciliationInterval(interval = 5, timeUnit = TimeUnit.MINUTES))
final class GreeterReconciler implements Reconciler<Greeting> {
  private final String version;
  private final boolean selectsByEveryLabel;

  GreeterReconciler(String version, boolean selectsByEveryLabel) {
    this.version = version;
    this.selectsByEveryLabel = selectsByEveryLabel;
  }

  @Override
  public UpdateControl<Greeting> reconcile(Greeting greeting, Context<Greeting> context) {
    String name = greeting.getMetadata().getName();
    Map<String, String> labels = Map.of("app", name, "version", version);
    Deployment deployment = new DeploymentBuilder().withNewMetadata().withName(name)
        .withNamespace(greeting.getMetadata().getNamespace()).endMetadata().withNewSpec().withNewSelector()
        .withMatchLabels(selectsByEveryLabel ? labels : Map.of("app", name)).endSelector().withNewTemplate()
        .withNewMetadata().withLabels(labels).endMetadata().withNewSpec().addNewContainer().withName("greeter")
        .withImage("greeter:" + version).endContainer().endSpec().endTemplate().endSpec().build();
    deployment.addOwnerReference(greeting);
    context.getClient().resource(deployment).forceConflicts().serverSideApply();
    return UpdateControl.noUpdate();
  }
}
