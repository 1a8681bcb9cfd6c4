package dev.kubesim.samples.timed;

import dev.kubesim.samples.ObjectMetadata;
import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts a WebApp's cached Pods, which have fixed names. It uses nothing that fabric8's mock server lacks. */
@ControllerConfiguration
public final class PodCounter implements Reconciler<WebApp> {
  public static void main(String[] args) throws InterruptedException {
    SdkOperator.run(new PodCounter());
  }

  @Override
  public List<EventSource<?, WebApp>> prepareEventSources(EventSourceContext<WebApp> context) {
    return List
        .of(new InformerEventSource<>(InformerEventSourceConfiguration.from(Pod.class, WebApp.class).build(), context));
  }

  @Override
  public UpdateControl<WebApp> reconcile(WebApp app, Context<WebApp> context) {
    Map<String, Pod> surplus = new TreeMap<>();
    context.getSecondaryResources(Pod.class).forEach(pod -> surplus.put(pod.getMetadata().getName(), pod));
    for (int i = 0; i < app.getSpec().replicas(); i++) {
      String name = app.getMetadata().getName() + "-" + i;
      if (surplus.remove(name) == null) {
        create(context.getClient(), app, name);
      }
    }
    surplus.values().forEach(pod -> context.getClient().resource(pod).delete());
    return UpdateControl.noUpdate();
  }

  private static void create(KubernetesClient client, WebApp app, String name) {
    try {
      client.resource(new PodBuilder().withNewMetadata().withNamespace(app.getMetadata().getNamespace()).withName(name)
          .withOwnerReferences(ObjectMetadata.controlledBy(app)).endMetadata().withNewSpec().addNewContainer()
          .withName("web")
          .withImage(app.getSpec().image()).endContainer().endSpec().build()).create();
    } catch (KubernetesClientException e) {
      if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
        throw e;
      }
    }
  }
}
