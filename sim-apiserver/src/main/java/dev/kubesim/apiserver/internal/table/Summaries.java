package dev.kubesim.apiserver.internal.table;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cells that take more than reading one field. */
final class Summaries {
  private static final String ROLE_LABEL = "node-role.kubernetes.io/";

  private Summaries() {}

  static String jobStatus(Row job) {
    for (String state : List.of("Complete", "Failed", "Terminating", "Suspended", "FailureTarget",
        "SuccessCriteriaMet")) {
      if (state.equals("Terminating")
          ? Metadata.isBeingDeleted(job.object())
          : StatusConditions.isTrue(job.object(), state)) {
        return state;
      }
    }
    return "Running";
  }

  static String completions(Row job) {
    long parallelism = job.number(".spec.parallelism");
    return job.number(".status.succeeded") + "/"
        + Row.or(job.text(".spec.completions"), parallelism > 1 ? "1 of " + parallelism : "1");
  }

  static String jobDuration(Row job) {
    Instant end = Times.parse(job.text(".status.completionTime")).orElse(job.now());
    return new Row(job.object(), end).since(".status.startTime", "");
  }

  static String externalAddress(Row service) {
    String given = service.text(".spec.externalIPs[*]");
    return switch (service.text(".spec.type")) {
      case "ExternalName" -> service.text(".spec.externalName");
      case "LoadBalancer" -> Row.or(Stream.of(service.text(".status.loadBalancer.ingress[*].ip"),
          service.text(".status.loadBalancer.ingress[*].hostname"), given).filter(text -> !text.isEmpty())
          .collect(Collectors.joining(",")), "<pending>");
      default -> Row.or(given, Row.NONE);
    };
  }

  static String servicePorts(Row service) {
    return Row.or(service.part(".spec").array("ports").objects().stream()
        .map(port -> port.get("port") + (port.has("nodePort") ? ":" + port.get("nodePort") : "") + "/"
            + port.text("protocol"))
        .collect(Collectors.joining(",")), Row.NONE);
  }

  static String nodeStatus(Row node) {
    String ready = StatusConditions.isTrue(node.object(), "Ready") ? "Ready" : "NotReady";
    return (StatusConditions.find(node.object(), "Ready").isEmpty() ? "Unknown" : ready)
        + (node.part(".spec").flag("unschedulable") ? ",SchedulingDisabled" : "");
  }

  static String nodeRoles(Row node) {
    return Row.or(Metadata.labels(node.object()).names().stream().filter(key -> key.startsWith(ROLE_LABEL))
        .map(key -> key.substring(ROLE_LABEL.length())).collect(Collectors.joining(",")), Row.NONE);
  }

  static String lastSeen(Row event) {
    return Stream
        .of(".series.lastObservedTime", ".lastTimestamp", ".deprecatedLastTimestamp", ".firstTimestamp", ".eventTime")
        .map(path -> event.since(path, "")).filter(age -> !age.isEmpty()).findFirst().orElse("<unknown>");
  }

  static String eventSubject(Row event) {
    JsonObject subject = event.part(event.object().has("regarding") ? ".regarding" : ".involvedObject");
    return subject.text("kind").toLowerCase(Locale.ROOT) + (subject.has("name") ? "/" + subject.text("name") : "");
  }

  static String eventSource(Row event) {
    String host = Row.or(event.text(".source.host"), event.text(".reportingInstance"));
    return Row.or(event.text(".source.component"), event.text(".reportingComponent"))
        + (host.isEmpty() ? "" : ", " + host);
  }

  static String endpoints(Row row) {
    List<String> all = row.object().array("subsets").objects().stream()
        .flatMap(subset -> subset.array("ports").objects().stream()
            .flatMap(port -> subset.array("addresses").objects().stream()
                .map(address -> address.text("ip") + ":" + port.get("port"))))
        .toList();
    return Row.or(String.join(",", all.subList(0, Math.min(3, all.size()))), Row.NONE)
        + (all.size() > 3 ? " + " + (all.size() - 3) + " more..." : "");
  }

  static String controller(Row row) {
    return Metadata.controller(row.object()).map(owner -> ApiFailure.qualified(owner.kind().toLowerCase(Locale.ROOT),
        owner.apiVersion().replaceFirst("/?[^/]*$", "")) + "/" + owner.name()).orElse(Row.NONE);
  }

  static String targets(Row autoscaler) {
    String cpu = autoscaler.text(".spec.targetCPUUtilizationPercentage");
    if (!cpu.isEmpty()) {
      String used = autoscaler.text(".status.currentCPUUtilizationPercentage");
      return "cpu: " + (used.isEmpty() ? "<unknown>" : used + "%") + "/" + cpu + "%";
    }
    List<String> targets = new ArrayList<>();
    List<Json> current = autoscaler.all(".status.currentMetrics[*]");
    for (Json metric : autoscaler.all(".spec.metrics[*]")) {
      Row wanted = new Row(metric instanceof JsonObject object ? object : JsonObject.EMPTY, autoscaler.now());
      String seen = targets.size() < current.size() && current.get(targets.size()) instanceof JsonObject object
          ? amount(new Row(object, autoscaler.now()), "current")
          : "";
      String name = wanted.text(".resource.name");
      targets.add((name.isEmpty() ? "" : name + ": ") + Row.or(seen, "<unknown>") + "/" + amount(wanted, "target"));
    }
    return Row.or(String.join(", ", targets), Row.NONE);
  }

  private static String amount(Row metric, String role) {
    String percent = metric.text(".*." + role + ".averageUtilization");
    return percent.isEmpty()
        ? metric.text(".*." + role + ".averageValue") + metric.text(".*." + role + ".value")
        : percent + "%";
  }
}
