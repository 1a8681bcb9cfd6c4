package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.ObjectMetadata;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.util.List;

/** What the operators of the catalogue have in common. */
final class Parts {
  private Parts() {}

  static boolean isFixed(String[] args) {
    return List.of(args).contains("fixed");
  }

  static KubernetesClient client() {
    return new KubernetesClientBuilder().build();
  }

  /** A ConfigMap that holds one value, and is named after {@code owner}. */
  static ConfigMap note(HasMetadata owner, String value) {
    return new ConfigMapBuilder().withNewMetadataLike(ObjectMetadata.identityOf(owner))
        .withOwnerReferences(ObjectMetadata.controlledBy(owner)).endMetadata().addToData("value", value).build();
  }

  static void apply(KubernetesClient client, HasMetadata object) {
    client.resource(object).forceConflicts().serverSideApply();
  }

  /** A status to apply, with no resourceVersion. */
  static Greeting answer(Greeting greeting, long generation, String message) {
    Greeting patch = new Greeting();
    patch.setMetadata(ObjectMetadata.identityOf(greeting));
    patch.setStatus(new Greeting.Status(generation, message));
    return patch;
  }

  static Greeting answer(Greeting greeting) {
    return answer(greeting, greeting.getMetadata().getGeneration(), "Hello, " + greeting.getSpec().who());
  }

  /** Writes the status, but only if the Greeting is still as it was read. */
  static void answerIfUnchanged(KubernetesClient client, Greeting greeting) {
    Greeting update = answer(greeting);
    update.setMetadata(greeting.getMetadata());
    update.setSpec(greeting.getSpec());
    client.resource(update).updateStatus();
  }

  /** Writes the status unless the Greeting has been replaced. A status patch ignores a UID, but not a version. */
  static UpdateControl<Greeting> answerIfSame(KubernetesClient client, Greeting greeting, Greeting answer) {
    Greeting live = client.resource(greeting).get();
    if (live != null && live.getMetadata().getUid().equals(greeting.getMetadata().getUid())) {
      live.setStatus(answer.getStatus());
      client.resource(live).updateStatus();
    }
    return UpdateControl.noUpdate();
  }

  static long observed(Greeting greeting) {
    return greeting.getStatus() == null ? 0 : greeting.getStatus().observedGeneration();
  }
}
