package dev.kubesim.controllers.internal.autoscaler;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The load on a target, shared evenly by its Ready Pods, and the count that each metric then asks for. */
final class Load {
  /** On the target: the total over its Pods, such as {@code cpu=1500m,memory=2Gi}. */
  private static final String ANNOTATION = "kubesim.dev/load";
  private static final double TOLERANCE = 0.1;
  private static final String NO_SERVER = "unable to fetch metrics from resource metrics API: "
      + "the server could not find the requested resource (get pods.metrics.k8s.io)";

  private final String text;
  private final long current;
  private final List<JsonObject> live;
  private final List<JsonObject> ready;

  /** Why a metric cannot be worked out. */
  private static final class Unknown extends Exception {
    private static final long serialVersionUID = 1;

    Unknown(String error) {
      super(error, null, false, false);
    }
  }

  Load(Targets.Target target, List<JsonObject> pods) {
    this.text = WorkloadSpecs.annotations(target.object()).text(ANNOTATION);
    this.current = target.replicas();
    this.live = pods.stream().filter(Pods::isActive).toList();
    this.ready = live.stream().filter(Pods::isReady).toList();
  }

  static boolean isSetOn(JsonObject target) {
    return !WorkloadSpecs.annotations(target).text(ANNOTATION).isEmpty();
  }

  Reading read(JsonObject metric) {
    String type = metric.text("type");
    if (!type.equals("Resource")) {
      return new Reading.Missing("FailedGet" + type + "Metric", type.toLowerCase(Locale.ROOT),
          "kubesim does not simulate metrics of type " + type + "; only those of type Resource");
    }
    String resource = metric.object("resource").text("name");
    JsonObject target = metric.object("resource").object("target");
    try {
      return propose(resource, target);
    } catch (Unknown e) {
      return new Reading.Missing("FailedGetResourceMetric", resource + " resource",
          "failed to get " + resource + (target.has("averageValue") ? " usage: " : " utilization: ") + e.getMessage());
    }
  }

  private Reading propose(String resource, JsonObject target) throws Unknown {
    double total = total(resource);
    if (ready.isEmpty()) {
      throw new Unknown(live.isEmpty()
          ? "no pods returned by selector while calculating replica count"
          : "did not receive metrics for targeted pods (pods might be unready)");
    }
    long average = (long) (total / ready.size());
    JsonObject now = JsonObject.EMPTY.with("averageValue", Quantities.canonical(average + "m"));
    String source = resource + " resource";
    long replicas;
    if (target.has("averageValue")) {
      double goal = milli(target.text("averageValue"));
      replicas = count(average / goal, Math.floor(total / live.size()) / goal);
    } else {
      double goal = (double) target.integer("averageUtilization", 1);
      double overAll = Math.floor(total * 100 / requests(live, resource));
      double percent = Math.min(Math.floor(total * 100 / requests(ready, resource)), Integer.MAX_VALUE);
      now = now.with("averageUtilization", (long) percent);
      source += " utilization (percentage of request)";
      replicas = count(percent / goal, overAll / goal);
    }
    return new Reading.Proposal(Math.min(replicas, Integer.MAX_VALUE), source, JsonObject.EMPTY.with("type", "Resource")
        .with("resource", JsonObject.EMPTY.with("name", resource).with("current", now)));
  }

  /** Before scaling up, Pods that are not Ready are counted too, as idle: they may be the answer to this very load. */
  private long count(double overReady, double overAll) {
    if (overReady > 1 && ready.size() < live.size()) {
      return overAll <= 1 + TOLERANCE ? current : Math.max(current, (long) Math.ceil(overAll * live.size()));
    }
    return overReady >= 1 - TOLERANCE && overReady <= 1 + TOLERANCE
        ? current
        : (long) Math.ceil(overReady * ready.size());
  }

  private double total(String resource) throws Unknown {
    String failure = "unable to get metrics for resource " + resource + ": ";
    if (text.isEmpty()) {
      throw new Unknown(failure + NO_SERVER);
    }
    Map<String, Double> totals = new HashMap<>();
    for (String entry : text.split(",", -1)) {
      String[] pair = entry.split("=", 2);
      double amount = pair.length == 2 ? milliIfValid(pair[1].strip()) : -1;
      if (amount < 0) {
        throw new Unknown("the annotation " + ANNOTATION + " must be like \"cpu=1500m,memory=2Gi\", but has \"" + entry
            + "\"");
      }
      totals.put(pair[0].strip(), amount);
    }
    Double total = totals.get(resource);
    if (total == null) {
      throw new Unknown(failure + "the annotation " + ANNOTATION + " does not name it");
    }
    return total;
  }

  private static double requests(List<JsonObject> pods, String resource) throws Unknown {
    double sum = 0;
    for (JsonObject pod : pods) {
      JsonObject spec = pod.object("spec");
      List<JsonObject> parts = request(spec, resource).isEmpty()
          ? Stream.concat(spec.array("containers").objects().stream(), spec.array("initContainers").objects().stream()
              .filter(container -> container.text("restartPolicy").equals("Always"))).toList()
          : List.of(spec);
      for (JsonObject part : parts) {
        if (request(part, resource).isEmpty()) {
          throw new Unknown(
              "missing request for " + resource + " in container " + part.text("name") + " of Pod "
                  + Metadata.name(pod));
        }
        sum += milli(request(part, resource));
      }
    }
    if (sum == 0) {
      throw new Unknown("no metrics returned matched known pods");
    }
    return sum;
  }

  private static String request(JsonObject containerOrSpec, String resource) {
    return containerOrSpec.object("resources").object("requests").text(resource);
  }

  private static double milliIfValid(String quantity) {
    try {
      return milli(quantity);
    } catch (IllegalArgumentException e) {
      return -1;
    }
  }

  private static double milli(String quantity) {
    return Quantities.parse(quantity).movePointRight(3).setScale(0, RoundingMode.UP).doubleValue();
  }
}
