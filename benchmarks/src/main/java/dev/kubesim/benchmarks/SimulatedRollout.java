package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;

/** A rollout on kubesim, with every built-in controller, in virtual time. */
final class SimulatedRollout implements Rollout {
  private final EventLoop loop = new EventLoop();
  private final Choices choices = Choices.of(0);
  private final ApiServer server = ApiServer.create(loop, choices.stream("server"));

  SimulatedRollout() {
    ControlPlane.start(server, name -> new ControllerContext(loop, server, choices.stream(name)), Set.of());
  }

  @Override
  public String namespace() {
    return "default";
  }

  @Override
  public JsonObject require(ApiRequest request) throws IOException {
    ApiResponse response = server.handle(request);
    if (!response.isSuccess()) {
      throw new IOException("kubesim refused " + request.uri() + ": " + response.object().text("message"));
    }
    return response.object();
  }

  @Override
  public void pass(Duration time) {
    loop.runFor(time);
  }
}
