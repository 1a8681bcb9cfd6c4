package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.controllers.kit.Timestamps;
import java.util.List;

/** Words the state of a container that a {@link ContainerRuntime} runs, and notes the Events that go with it. */
final class HostedStatus {
  private HostedStatus() {}

  static JsonObject of(JsonObject pod, JsonObject old, ContainerRuntime.State state, List<Containers.Note> notes) {
    String name = old.text("name");
    JsonObject status = old.with("restartCount", Math.max(0, state.runs() - 1)).with("lastState", JsonObject.EMPTY)
        .with("state", JsonObject.EMPTY);
    if (state.phase() instanceof ContainerRuntime.Running running) {
      status = ContainerStatus.running(status, Metadata.uid(pod), Timestamps.format(running.since()))
          .with("started", running.started()).with("ready", running.ready());
      if (!status.text("containerID").equals(old.text("containerID"))) {
        notes.add(new Containers.Note(false, "Started", "Started container " + name));
      }
      if (!running.complaint().isEmpty()) {
        notes.add(new Containers.Note(true, "Unhealthy", running.complaint()));
      }
    } else if (state.phase() instanceof ContainerRuntime.Waiting waiting) {
      status = ContainerStatus.waiting(status, waiting.reason(), waiting.message());
      if (waiting.reason().equals(Containers.CRASH_LOOP)) {
        notes.add(new Containers.Note(true, "BackOff", "Back-off restarting failed container " + name));
      }
    }
    return status.with("lastState",
        state.lastExit().map(exit -> terminated(old, exit).object("state")).orElse(JsonObject.EMPTY));
  }

  static JsonObject terminated(JsonObject status, ContainerRuntime.Exit exit) {
    JsonObject running =
        JsonObject.EMPTY.withPath(Json.of(Timestamps.format(exit.startedAt())), "running", "startedAt");
    return ContainerStatus.terminated(status.with("state", running), exit.status(),
        Timestamps.format(exit.finishedAt()));
  }
}
