package dev.kubesim.samples.official;

import io.kubernetes.client.extended.controller.Controller;
import io.kubernetes.client.extended.controller.LeaderElectingController;
import io.kubernetes.client.extended.controller.builder.ControllerBuilder;
import io.kubernetes.client.extended.controller.reconciler.Request;
import io.kubernetes.client.extended.leaderelection.LeaderElectionConfig;
import io.kubernetes.client.extended.leaderelection.LeaderElector;
import io.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import io.kubernetes.client.informer.SharedIndexInformer;
import io.kubernetes.client.informer.SharedInformerFactory;
import io.kubernetes.client.informer.cache.Lister;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.openapi.apis.CoreV1Api;
import io.kubernetes.client.openapi.models.V1Pod;
import io.kubernetes.client.openapi.models.V1PodList;
import io.kubernetes.client.util.ClientBuilder;
import io.kubernetes.client.util.generic.GenericKubernetesApi;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Informers, a controller and leader election, as the official client's users put them together. */
public final class WebAppOperator {
  private WebAppOperator() {}

  public static void main(String[] args) throws IOException {
    ApiClient client = ClientBuilder.standard().build().setReadTimeout(0);
    SharedInformerFactory informers = new SharedInformerFactory(client);
    SharedIndexInformer<WebApp> apps = informers.sharedIndexInformerFor(
        new GenericKubernetesApi<>(WebApp.class, WebApp.Page.class, "example.com", "v1", "webapps", client),
        WebApp.class, 0);
    SharedIndexInformer<V1Pod> pods = informers.sharedIndexInformerFor(
        new GenericKubernetesApi<>(V1Pod.class, V1PodList.class, "", "v1", "pods", client), V1Pod.class, 0);

    Controller controller = ControllerBuilder.defaultBuilder(informers).withName("webapps").withWorkerCount(2)
        .watch(queue -> ControllerBuilder.controllerWatchBuilder(WebApp.class, queue).build())
        .watch(queue -> ControllerBuilder.controllerWatchBuilder(V1Pod.class, queue)
            .withWorkQueueKeyFunc(pod -> new Request(pod.getMetadata().getNamespace(), WebAppReconciler.appOf(pod)))
            .build())
        .withReconciler(new WebAppReconciler(new CoreV1Api(client), new Lister<>(apps.getIndexer()),
            new Lister<>(pods.getIndexer()), List.of(args).contains("fixed")))
        .withReadyFunc(apps::hasSynced).withReadyFunc(pods::hasSynced)
        // After the default 30 s it would give up for good, and this process would go on holding the Lease.
        .withReadyTimeout(Duration.ofDays(1)).build();

    LeaderElector elector = new LeaderElector(
        new LeaderElectionConfig(new LeaseLock("default", "webapps", System.getenv("HOSTNAME"), client),
            Duration.ofSeconds(15), Duration.ofSeconds(10), Duration.ofSeconds(2)));
    Controller manager = ControllerBuilder.controllerManagerBuilder(informers).addController(controller).build();
    new LeaderElectingController(elector, manager).run();
    // It has lost the Lease.
    System.exit(1);
  }
}
