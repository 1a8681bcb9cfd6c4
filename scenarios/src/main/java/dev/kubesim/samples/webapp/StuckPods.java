package dev.kubesim.samples.webapp;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.javaoperatorsdk.operator.api.reconciler.Context;

/** A Pod that runs keeps its image. One that has not come up with an earlier image makes way for a new one. */
record StuckPods(Expectations expectations) {
  void delete(WebApp app, Context<WebApp> context) {
    for (Pod pod : context.getSecondaryResourcesAsStream(Pod.class).filter(it -> isStuck(it, app)).toList()) {
      context.getClient().resource(pod).delete();
      expectations.expect(app, Expectations.Write.DELETE, pod);
    }
  }

  private static boolean isStuck(Pod pod, WebApp app) {
    return pod.hasOwnerReferenceFor(app) && !pod.isMarkedForDeletion() && !Readiness.isPodReady(pod)
        && !pod.getSpec().getContainers().get(0).getImage().equals(app.getSpec().image());
  }
}
