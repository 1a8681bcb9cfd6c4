package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.ExecResult;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The container that an {@code exec} or a {@code log} request is for, and what the request's options make of it. */
record ContainerTarget(RequestTarget request, JsonObject pod) {
  /** Empty if the request must say which, and does not. */
  String name() {
    List<String> names = names("containers");
    return request.parameter("container").isEmpty() && names.size() == 1
        ? names.getFirst()
        : request.parameter("container");
  }

  String image() {
    return find(pod.object("spec"), "containers", "initContainers", "ephemeralContainers").text("image");
  }

  private List<String> names(String list) {
    return pod.object("spec").array(list).objects().stream().map(container -> container.text("name")).toList();
  }

  private JsonObject find(JsonObject holder, String... lists) {
    return Stream.of(lists).flatMap(list -> holder.array(list).objects().stream())
        .filter(container -> container.text("name").equals(name())).findFirst().orElse(JsonObject.EMPTY);
  }

  Optional<ApiResponse> refusal(ApiServer server) {
    String podName = Metadata.name(pod);
    String node = pod.object("spec").text("nodeName");
    if (name().isEmpty()) {
      return bad("a container name must be specified for pod " + podName + ", choose one of: ["
          + String.join(" ", names("containers")) + "]");
    }
    if (image().isEmpty()) {
      return bad("container " + name() + " is not valid for pod " + podName);
    }
    if (node.isEmpty()) {
      return bad("pod " + podName + " does not have a host assigned");
    }
    if (server.object(Sources.NODE, new ObjectKey("", node)).filter(HostedDeployments::hasFailed).isPresent()) {
      return failed("error dialing backend: no route to host");
    }
    JsonObject status = find(pod.object("status"), "containerStatuses", "initContainerStatuses");
    return request.subresource().equals("log") ? refusalOfLog(status) : refusalOfExec(status);
  }

  private Optional<ApiResponse> refusalOfExec(JsonObject status) {
    if (!request.query().containsKey("command")) {
      return bad("you must specify at least one command for the container");
    }
    return status.object("state").has("running")
        ? Optional.empty()
        : failed("unable to upgrade connection: container not found (\"" + name() + "\")");
  }

  private Optional<ApiResponse> refusalOfLog(JsonObject status) {
    String which = "container \"" + name() + "\" in pod \"" + Metadata.name(pod) + "\"";
    JsonObject state = status.object("state");
    if (status.object("lastState").isEmpty() && isOn("previous")) {
      return bad("previous terminated " + which + " not found");
    }
    if (status.object("lastState").isEmpty() && !state.has("running") && !state.has("terminated")) {
      return bad(which + " is waiting to start: "
          + (state.isEmpty() ? "ContainerCreating" : state.object("waiting").text("reason")));
    }
    return Optional.empty();
  }

  private static Optional<ApiResponse> bad(String message) {
    return Optional.of(ApiResponse.failure(400, "BadRequest", message));
  }

  private static Optional<ApiResponse> failed(String message) {
    return Optional.of(ApiResponse.failure(500, "InternalError", message));
  }

  private boolean isOn(String option) {
    return request.parameter(option).matches("(?i)true|1");
  }

  /** Only the streams that were asked for. A terminal has one for both. */
  ApiResponse execResponse(ExecResult result) {
    String stdout = result.stdout() + (isOn("tty") ? result.stderr() : "");
    return new ExecResult(isOn("stdout") ? stdout : "", isOn("stderr") && !isOn("tty") ? result.stderr() : "",
        result.exitCode()).toResponse();
  }

  ApiResponse logResponse(String log) {
    List<String> lines = log.lines().toList();
    String stamp = isOn("timestamps") ? pod.object("status").text("startTime") + " " : "";
    byte[] text = Sources.bytes(lines.stream().skip(Math.max(0, lines.size() - limit("tailLines")))
        .map(line -> stamp + line + "\n").collect(Collectors.joining()));
    return new ApiResponse(200, "text/plain", List.of(),
        new Body.Bytes(Arrays.copyOf(text, Math.min(text.length, limit("limitBytes")))));
  }

  private int limit(String option) {
    return request.parameter(option).matches("\\d{1,9}")
        ? Integer.parseInt(request.parameter(option))
        : Integer.MAX_VALUE;
  }
}
