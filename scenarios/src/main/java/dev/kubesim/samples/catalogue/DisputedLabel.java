package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.ObjectMetadata;
import dev.kubesim.samples.SdkOperator;
import dev.kubesim.samples.site.Site;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.CRUDKubernetesDependentResource;
import java.util.Map;

/** Its dependent resource insists on a label that {@link TierPolicy} decides. */
@Workflow(dependents = @Dependent(type = DisputedLabel.Settings.class))
@ControllerConfiguration
public final class DisputedLabel implements Reconciler<Site> {
  private static boolean fixed;

  public static void main(String[] args) throws InterruptedException {
    fixed = Parts.isFixed(args);
    SdkOperator.run(new DisputedLabel());
  }

  @Override
  public UpdateControl<Site> reconcile(Site site, Context<Site> context) {
    return UpdateControl.noUpdate();
  }

  /** A Site's ConfigMap. */
  public static final class Settings extends CRUDKubernetesDependentResource<ConfigMap, Site> {
    @Override
    protected ConfigMap desired(Site site, Context<Site> context) {
      return new ConfigMapBuilder().withNewMetadataLike(ObjectMetadata.identityOf(site))
          .withLabels(fixed ? Map.of() : Map.of("tier", "web")).endMetadata().addToData("title", site.getSpec().title())
          .build();
    }
  }
}
