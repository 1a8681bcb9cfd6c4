package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.NodeFit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives the first objection to a Pod's going on a Node, in kube-scheduler's order. */
record Filter(JsonObject spec, Demand demand, Placements placements, Mounts mounts, Topology topology) {
  Optional<Objection> objection(JsonObject node) {
    if (!mounts.obstacle().isEmpty()) {
      return Objection.lasting(mounts.obstacle());
    }
    if (NodeFit.namesOthers(spec, node)) {
      return Objection.lasting("node(s) didn't satisfy plugin(s) [NodeAffinity]");
    }
    if (NodeFit.isCordonedFor(spec, node)) {
      return Objection.lasting("node(s) were unschedulable");
    }
    if (NodeFit.isTaintedFor(spec, node)) {
      return Objection.lasting("node(s) had untolerated taint(s)");
    }
    if (!NodeFit.selects(spec, node)) {
      return Objection.lasting("node(s) didn't match Pod's node affinity/selector");
    }
    if (!demand.hostPorts().isEmpty() && placements.all().stream()
        .anyMatch(other -> other.node().equals(Metadata.name(node)) && demand.clashesWith(other.demand()))) {
      return Objection.passing("node(s) didn't have free ports for the requested pod ports");
    }
    return shortage(node).or(() -> mounts.objection(node)).or(() -> topology.objection(node));
  }

  private Optional<Objection> shortage(JsonObject node) {
    JsonObject allocatable = node.object("status").object("allocatable");
    List<String> reasons = new ArrayList<>();
    boolean passing = true;
    for (Map.Entry<String, BigDecimal> need : demand.amounts().entrySet()) {
      String resource = need.getKey();
      BigDecimal room = allocatable.has(resource) ? placements.amount(allocatable.text(resource)) : BigDecimal.ZERO;
      if (placements.used(Metadata.name(node), resource).add(need.getValue()).compareTo(room) > 0) {
        reasons.add(resource.equals("pods") ? "Too many pods" : "Insufficient " + resource);
        passing &= need.getValue().compareTo(room) <= 0;
      }
    }
    return reasons.isEmpty() ? Optional.empty() : Optional.of(new Objection(reasons, passing));
  }
}
