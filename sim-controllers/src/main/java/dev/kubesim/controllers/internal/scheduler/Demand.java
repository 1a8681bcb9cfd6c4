package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a Pod takes up on a Node. */
record Demand(Map<String, BigDecimal> amounts, List<JsonObject> hostPorts) {
  static Demand of(JsonObject pod) {
    JsonObject spec = pod.object("spec");
    Map<String, BigDecimal> running = new TreeMap<>();
    Map<String, BigDecimal> peak = new TreeMap<>();
    for (JsonObject container : spec.array("initContainers").objects()) {
      // An init container runs beside the sidecars that come before it.
      Map<String, BigDecimal> meanwhile =
          container.text("restartPolicy").equals("Always") ? running : new TreeMap<>(running);
      add(meanwhile, container.object("resources").object("requests"));
      meanwhile.forEach((name, amount) -> peak.merge(name, amount, BigDecimal::max));
    }
    List<JsonObject> ports = new ArrayList<>();
    for (JsonObject container : spec.array("containers").objects()) {
      add(running, container.object("resources").object("requests"));
      container.array("ports").objects().stream().filter(port -> port.integer("hostPort", 0) > 0).forEach(ports::add);
    }
    running.forEach((name, amount) -> peak.merge(name, amount, BigDecimal::max));
    JsonObject ofPod = spec.object("resources").object("requests");
    ofPod.names().forEach(peak::remove);
    add(peak, ofPod);
    add(peak, spec.object("overhead"));
    peak.values().removeIf(amount -> amount.signum() == 0);
    peak.put("pods", BigDecimal.ONE);
    return new Demand(peak, ports);
  }

  boolean clashesWith(Demand other) {
    return hostPorts.stream().anyMatch(mine -> other.hostPorts.stream()
        .anyMatch(theirs -> mine.integer("hostPort", 0) == theirs.integer("hostPort", 0)
            && mine.text("protocol").equals(theirs.text("protocol"))
            && (isOnAllAddresses(mine) || isOnAllAddresses(theirs)
                || mine.text("hostIP").equals(theirs.text("hostIP")))));
  }

  private static boolean isOnAllAddresses(JsonObject port) {
    return port.text("hostIP").isEmpty() || port.text("hostIP").equals("0.0.0.0");
  }

  private static void add(Map<String, BigDecimal> sums, JsonObject amounts) {
    amounts.names().forEach(name -> sums.merge(name, Quantities.parse(amounts.text(name)), BigDecimal::add));
  }
}
