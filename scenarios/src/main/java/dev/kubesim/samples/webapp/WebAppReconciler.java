package dev.kubesim.samples.webapp;

import dev.kubesim.samples.ObjectMetadata;
import dev.kubesim.samples.webapp.Expectations.Write;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts a WebApp's Pods in the cache, and creates or deletes the difference. */
@ControllerConfiguration
final class WebAppReconciler implements Reconciler<WebApp> {
  private static final Logger log = LoggerFactory.getLogger(WebAppReconciler.class);

  private final Expectations expectations;
  private final Random random = new Random();

  WebAppReconciler(Expectations expectations) {
    this.expectations = expectations;
  }

  @Override
  public List<EventSource<?, WebApp>> prepareEventSources(EventSourceContext<WebApp> context) {
    var pods = InformerEventSourceConfiguration.from(Pod.class, WebApp.class).build();
    return List.of(new InformerEventSource<>(pods, context));
  }

  /** The SDK can start a reconcile of a re-created WebApp while another of that name is under way. */
  @Override
  public synchronized UpdateControl<WebApp> reconcile(WebApp app, Context<WebApp> context) {
    List<Pod> pods = context.getSecondaryResourcesAsStream(Pod.class)
        .filter(pod -> pod.hasOwnerReferenceFor(app) && !pod.isMarkedForDeletion()
            && !"Failed".equals(pod.getStatus().getPhase()))
        .sorted(Comparator.comparing(pod -> pod.getMetadata().getName())).toList();
    if (expectations.areMetBy(app, pods)) {
      scale(app, pods, context.getClient());
    }
    // The cached status may predate our last patch, so it cannot tell us that this one is needless.
    UpdateControl<WebApp> result = UpdateControl.patchStatus(statusOf(app, pods));
    return expectations.areMetBy(app, pods) ? result : result.rescheduleAfter(Expectations.TIMEOUT);
  }

  private void scale(WebApp app, List<Pod> pods, KubernetesClient client) {
    int wanted = app.getSpec().replicas();
    if (pods.size() != wanted) {
      log.info("{} wants {} Pods and has {}", app.getMetadata().getName(), wanted, pods.size());
    }
    for (int count = pods.size(); count < wanted; count++) {
      expectations.expect(app, Write.CREATE, client.resource(newPod(app)).create());
    }
    if (pods.size() > wanted) {
      // Random victims keep any one node from losing all of its Pods each time.
      List<Pod> shuffled = new ArrayList<>(pods);
      Collections.shuffle(shuffled, random);
      for (Pod pod : shuffled.subList(wanted, shuffled.size())) {
        client.resource(pod).delete();
        expectations.expect(app, Write.DELETE, pod);
      }
    }
  }

  private static Pod newPod(WebApp app) {
    String name = app.getMetadata().getName();
    return new PodBuilder().withNewMetadata().withNamespace(app.getMetadata().getNamespace())
        .withGenerateName(name + "-").addToLabels("app", name).withOwnerReferences(ObjectMetadata.controlledBy(app))
        .endMetadata().withNewSpec().addNewContainer().withName("web").withImage(app.getSpec().image()).endContainer()
        .endSpec().build();
  }

  private static WebApp statusOf(WebApp app, List<Pod> pods) {
    WebApp patch = new WebApp();
    patch.setMetadata(ObjectMetadata.identityOf(app));
    patch.setStatus(new WebApp.Status(pods.size(), (int) pods.stream().filter(Readiness::isPodReady).count()));
    return patch;
  }
}
