package com.example;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each Shop its Pods, and a ConfigMap with the first banner that it has. */
@ControllerConfiguration
public class ShopReconciler implements Reconciler<Shop> {
  @Override
  public List<EventSource<?, Shop>> prepareEventSources(EventSourceContext<Shop> context) {
    return List.of(
        new InformerEventSource<>(InformerEventSourceConfiguration.from(Pod.class, Shop.class).build(), context),
        new InformerEventSource<>(InformerEventSourceConfiguration.from(ConfigMap.class, Shop.class).build(), context));
  }

  @Override
  public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
    scale(shop, context);
    if (shop.getSpec().banner() != null && context.getSecondaryResources(ConfigMap.class).isEmpty()) {
      context.getClient().resource(banner(shop)).create();
    }
    return UpdateControl.noUpdate();
  }

  private static ConfigMap banner(Shop shop) {
    String name = shop.getMetadata().getName() + "-banner";
    return new ConfigMapBuilder().withMetadata(childOf(shop).withGenerateName(name).build())
        .addToData("text", shop.getSpec().banner()).build();
  }

  private static void scale(Shop shop, Context<Shop> context) {
    Map<String, Pod> surplus = new HashMap<>();
    context.getSecondaryResources(Pod.class).forEach(pod -> surplus.put(pod.getMetadata().getName(), pod));
    for (int i = 0; i < shop.getSpec().replicas(); i++) {
      String name = shop.getMetadata().getName() + "-" + i;
      if (surplus.remove(name) == null) {
        context.getClient().resource(new PodBuilder().withMetadata(childOf(shop).withName(name).build()).withNewSpec()
            .addNewContainer().withName("web").withImage("shop:1").endContainer().endSpec().build()).serverSideApply();
      }
    }
    surplus.values().stream().filter(pod -> !pod.isMarkedForDeletion())
        .forEach(pod -> context.getClient().resource(pod).delete());
  }

  private static ObjectMetaBuilder childOf(Shop shop) {
    return new ObjectMetaBuilder().withNamespace(shop.getMetadata().getNamespace())
        .addToLabels("shop", shop.getMetadata().getName()).addNewOwnerReference().withApiVersion(shop.getApiVersion())
        .withKind(shop.getKind()).withName(shop.getMetadata().getName()).withUid(shop.getMetadata().getUid())
        .withController(true).endOwnerReference();
  }
}
