package dev.kubesim.samples.site;

import dev.kubesim.samples.ObjectMetadata;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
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
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Edits the cached copy of a Site's ConfigMap, and writes it back. It takes every update of a Site, because after a
 * relist a re-created one can look like an update with the same generation.
 */
@ControllerConfiguration(generationAwareEventProcessing = false)
final class SiteReconciler implements Reconciler<Site> {
  private static final Logger log = LoggerFactory.getLogger(SiteReconciler.class);
  private static final String GENERATION = "example.com/site-generation";

  private final Supplier<UpdateControl<Site>> afterConflict;

  SiteReconciler(Supplier<UpdateControl<Site>> afterConflict) {
    this.afterConflict = afterConflict;
  }

  @Override
  public List<EventSource<?, Site>> prepareEventSources(EventSourceContext<Site> context) {
    // Only we change the annotation, and the echo of our own update is not worth a reconcile.
    var configMaps = InformerEventSourceConfiguration.from(ConfigMap.class, Site.class)
        .withOnUpdateFilter((after, before) -> generationOf(after).equals(generationOf(before))).build();
    return List.of(new InformerEventSource<>(configMaps, context));
  }

  @Override
  public UpdateControl<Site> reconcile(Site site, Context<Site> context) {
    Optional<ConfigMap> cached = context.getSecondaryResource(ConfigMap.class);
    try {
      if (cached.isEmpty()) {
        context.getClient().resource(withSettings(emptyConfigMap(site), site)).create();
      } else {
        ConfigMap wanted = withSettings(cached.get(), site);
        if (!wanted.equals(cached.get())) {
          context.getClient().resource(wanted).update();
        }
      }
      return UpdateControl.noUpdate();
    } catch (KubernetesClientException e) {
      if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
        throw e;
      }
      log.info("The ConfigMap of {} is newer than the cached copy", site.getMetadata().getName());
      return afterConflict.get();
    }
  }

  private static ConfigMap emptyConfigMap(Site site) {
    return new ConfigMapBuilder().withNewMetadataLike(ObjectMetadata.identityOf(site))
        .withOwnerReferences(ObjectMetadata.controlledBy(site)).endMetadata().build();
  }

  private static ConfigMap withSettings(ConfigMap configMap, Site site) {
    return new ConfigMapBuilder(configMap).editMetadata()
        .addToAnnotations(GENERATION, site.getMetadata().getGeneration().toString()).endMetadata()
        .addToData("title", site.getSpec().title()).build();
  }

  private static String generationOf(ConfigMap configMap) {
    return configMap.getMetadata().getAnnotations().getOrDefault(GENERATION, "");
  }
}
