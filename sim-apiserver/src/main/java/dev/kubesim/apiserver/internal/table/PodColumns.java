package dev.kubesim.apiserver.internal.table;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Pod's row, whose status is pieced together from its containers. */
final class PodColumns {
  static final List<Column> ALL = List.of(Column.NAME, Column.text("Ready", PodColumns::ready),
      Column.text("Status", PodColumns::status), Column.text("Restarts", PodColumns::restarts), Column.AGE,
      Column.text("IP", ".status.podIP", Row.NONE).widened(), Column.text("Node", ".spec.nodeName", Row.NONE).widened(),
      Column.text("Nominated Node", ".status.nominatedNodeName", Row.NONE).widened(),
      Column.text("Readiness Gates", PodColumns::gates).widened());

  private PodColumns() {}

  private static String ready(Row pod) {
    int sidecars = pod.all(".spec.initContainers[?(@.restartPolicy=='Always')]").size();
    int ready = pod.all(".status.containerStatuses[?(@.ready==true)].state.running").size()
        + pod.all(".status.initContainerStatuses[?(@.ready==true)].state.running").size();
    return ready + "/" + (pod.all(".spec.containers[*]").size() + sidecars);
  }

  private static String status(Row pod) {
    String phase = pod.text(".status.phase");
    if (Metadata.isBeingDeleted(pod.object()) && !phase.equals("Succeeded") && !phase.equals("Failed")) {
      return "Terminating";
    }
    List<JsonObject> inits = pod.part(".status").array("initContainerStatuses").objects();
    for (int i = 0; i < inits.size() && !StatusConditions.isTrue(pod.object(), "Initialized"); i++) {
      JsonObject state = inits.get(i).object("state");
      if (state.object("terminated").integer("exitCode", 1) != 0) {
        String reason = reason(state).replace("PodInitializing", "");
        return "Init:" + Row.or(reason, i + "/" + pod.all(".spec.initContainers[*]").size());
      }
    }
    String reason = pod.part(".status").array("containerStatuses").objects().stream()
        .map(container -> reason(container.object("state"))).filter(text -> !text.isEmpty()).findFirst().orElse("");
    if (reason.equals("Completed") && !pod.all(".status.containerStatuses[?(@.ready==true)].state.running").isEmpty()) {
      return StatusConditions.isTrue(pod.object(), "Ready") ? "Running" : "NotReady";
    }
    boolean gated = StatusConditions.find(pod.object(), "PodScheduled").text("reason").equals("SchedulingGated");
    return Row.or(reason, gated ? "SchedulingGated" : Row.or(pod.text(".status.reason"), phase));
  }

  private static String reason(JsonObject state) {
    JsonObject ended = state.object("terminated");
    return state.has("terminated")
        ? Row.or(ended.text("reason"),
            ended.has("signal") ? "Signal:" + ended.get("signal") : "ExitCode:" + ended.get("exitCode"))
        : state.object("waiting").text("reason");
  }

  private static String restarts(Row pod) {
    String statuses =
        status(pod).startsWith("Init:") ? ".status.initContainerStatuses[*]" : ".status.containerStatuses[*]";
    long restarts = pod.number(statuses + ".restartCount");
    return restarts + pod.all(statuses + ".lastState.terminated.finishedAt").stream()
        .flatMap(time -> Times.parse(JsonPath.plain(time)).stream()).max(Comparator.naturalOrder())
        .filter(last -> restarts > 0).map(last -> " (" + Row.span(last, pod.now()) + " ago)").orElse("");
  }

  private static String gates(Row pod) {
    List<Json> gates = pod.all(".spec.readinessGates[*].conditionType");
    return gates.isEmpty()
        ? Row.NONE
        : gates.stream().filter(gate -> StatusConditions.isTrue(pod.object(), JsonPath.plain(gate))).count() + "/"
            + gates.size();
  }

  /** Marks the row of a Pod that has finished. */
  static @Nullable Json conditions(Row pod) {
    String phase = pod.text(".status.phase");
    return phase.matches("Succeeded|Failed")
        ? JsonArray.of(StatusConditions.of("Completed", true, phase,
            phase.equals("Failed") ? "The pod failed." : "The pod has completed successfully."))
        : null;
  }
}
