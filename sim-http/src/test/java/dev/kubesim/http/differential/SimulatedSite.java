package dev.kubesim.http.differential;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** kubesim, without the controllers that the real cluster lacks. */
final class SimulatedSite implements Site {
  private static final Duration QUICKEST = Duration.ofMillis(1);
  private static final Duration SLOWEST_REQUEST = Duration.ofMillis(200);
  private static final Duration SLOWEST_KUBELET = Duration.ofSeconds(1);

  private final EventLoop loop = new EventLoop();
  private final ApiServer server;

  /** The choices decide how long each request takes. */
  SimulatedSite(Choices choices) {
    server = ApiServer.create(loop, choices.stream("server"));
    Choices delays = choices.stream("delays");
    Connection slow = (request, receiver) -> {
      List<Cancellable> stages = new ArrayList<>();
      stages.add(loop.schedule(delays.acrossScales(QUICKEST, SLOWEST_REQUEST),
          () -> stages.add(server.send(request, receiver))));
      return () -> List.copyOf(stages).forEach(Cancellable::cancel);
    };
    ControlPlane.start(server, name -> new ControllerContext(loop, slow, choices.stream(name)),
        Set.of("kubelet", "nodelifecycle"));
    server.onRevision(revision -> StandInKubelet.next(revision.object(), now())
        .ifPresent(request -> loop.schedule(delays.acrossScales(QUICKEST, SLOWEST_KUBELET), () -> send(request))));
    addNodes();
  }

  Instant now() {
    return loop.instant();
  }

  /** Outlasts every back-off that a sequence can reach. */
  void settle() {
    loop.runFor(Duration.ofMinutes(12));
  }

  @Override
  public ApiResponse send(ApiRequest request) {
    return server.handle(request);
  }

  @Override
  public List<JsonObject> objects(String namespace) {
    return TYPES.stream().flatMap(type -> server.objects(type).stream())
        .filter(object -> Site.namespaceOf(object).equals(namespace)).toList();
  }
}
