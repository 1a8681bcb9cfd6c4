package dev.kubesim.fabric8;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.junit.LocallyRunOperatorExtension;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The SDK's extension makes a namespace for each test, and afterwards waits for it to be gone. */
@EnableKubesim
class OperatorSdkExtensionTest {
  static KubernetesClient client;

  @RegisterExtension
  LocallyRunOperatorExtension operator =
      LocallyRunOperatorExtension.builder().withKubernetesClient(client).withReconciler(new Mirror()).build();

  @RepeatedTest(2)
  void runsAnOperator() {
    operator.create(new ConfigMapBuilder().withNewMetadata().withName("a").endMetadata().addToData("k", "v").build());
    Secret mirrored = client.secrets().inNamespace(operator.getNamespace()).withName("a")
        .waitUntilCondition(Objects::nonNull, 60, TimeUnit.SECONDS);
    assertThat(mirrored.getData()).containsEntry("k", "dg==");
  }

  static final class Mirror implements Reconciler<ConfigMap> {
    @Override
    public UpdateControl<ConfigMap> reconcile(ConfigMap source, Context<ConfigMap> context) {
      context.getClient().resource(new SecretBuilder().withNewMetadata().withName(source.getMetadata().getName())
          .withNamespace(source.getMetadata().getNamespace()).endMetadata().withStringData(source.getData()).build())
          .serverSideApply();
      return UpdateControl.noUpdate();
    }
  }
}
