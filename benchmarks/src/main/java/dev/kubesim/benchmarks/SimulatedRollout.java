package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;

/** A rollout on kubesim, with every built-in controller, in virtual time. */
final class SimulatedRollout implements Rollout {
  private static final ResourceType DEPLOYMENT = new ResourceType("apps", "v1", "Deployment", "deployments", true);
  private static final Duration STEP = Duration.ofMillis(100);
  private static final Duration LIMIT = Duration.ofMinutes(30);

  private final EventLoop loop = new EventLoop();
  private final Choices choices = Choices.of(0);
  final ApiServer server = ApiServer.create(loop, choices.stream("server"));

  SimulatedRollout() {
    ControlPlane.start(server, name -> new ControllerContext(loop, server, choices.stream(name)), Set.of());
  }

  @Override
  public void rollOut(JsonObject deployment) throws IOException {
    String path = DEPLOYMENT.path("default") + "/" + NAME;
    ApiResponse applied =
        server.handle(ApiRequest.patch(path + "?fieldManager=benchmark", ApiRequest.APPLY_PATCH, deployment));
    if (!applied.isSuccess()) {
      throw new IOException("kubesim refused the Deployment: " + applied.object().text("message"));
    }
    long end = loop.elapsedNanos() + LIMIT.toNanos();
    while (!isComplete(server.objects(DEPLOYMENT).get(0))) {
      if (loop.elapsedNanos() > end) {
        throw new IOException("kubesim did not finish the rollout; its three Nodes hold 1,500 Pods, with the surge");
      }
      loop.runFor(STEP);
    }
  }

  private static boolean isComplete(JsonObject deployment) {
    JsonObject status = deployment.object("status");
    return status.integer("observedGeneration", 0) == Metadata.generation(deployment)
        && Stream.of("replicas", "updatedReplicas", "availableReplicas")
            .allMatch(field -> status.integer(field, 0) == deployment.object("spec").integer("replicas", 0));
  }
}
