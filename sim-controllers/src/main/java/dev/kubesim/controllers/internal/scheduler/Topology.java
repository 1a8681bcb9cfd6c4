package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.NodeFit;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a Pod may go, given where others are: required affinity and anti-affinity, and hard spread constraints. */
final class Topology {
  private static final String KEY = "topologyKey";
  private static final String SPREAD = "node(s) didn't match pod topology spread constraints";

  private final JsonObject pod;
  private final Store nodes;
  private final Placements placements;
  private final Function<String, JsonObject> namespaceLabels;
  /** Each gives its objection to a Node, if it has one. */
  private final List<Function<JsonObject, Optional<Objection>>> rules = new ArrayList<>();

  Topology(JsonObject pod, Store nodes, Placements placements, Function<String, JsonObject> namespaceLabels) {
    this.pod = pod;
    this.nodes = nodes;
    this.placements = placements;
    this.namespaceLabels = namespaceLabels;
    hardSpread(pod).forEach(this::spread);
    if (!affinity(pod).isEmpty()) {
      attract();
    }
    for (JsonObject term : antiAffinity(pod)) {
      repel(term, domains(term, matcher(term, pod)), "node(s) didn't match pod anti-affinity rules");
    }
    for (Placements.Placed other : placements.repellers()) {
      antiAffinity(other.pod()).stream().filter(term -> matcher(term, other.pod()).test(pod))
          .forEach(term -> repel(term, domain(term, other).stream().toList(),
              "node(s) didn't satisfy existing pods anti-affinity rules"));
    }
  }

  static List<JsonObject> antiAffinity(JsonObject pod) {
    return pod.object("spec").object("affinity").object("podAntiAffinity").array(NodeFit.REQUIRED).objects();
  }

  private static List<JsonObject> affinity(JsonObject pod) {
    return pod.object("spec").object("affinity").object("podAffinity").array(NodeFit.REQUIRED).objects();
  }

  private static List<JsonObject> hardSpread(JsonObject pod) {
    return pod.object("spec").array("topologySpreadConstraints").objects().stream()
        .filter(it -> it.text("whenUnsatisfiable").equals("DoNotSchedule")).toList();
  }

  /** Whether the arrival of another Pod could make room for this one. */
  static boolean awaitsOthers(JsonObject pod) {
    return !affinity(pod).isEmpty() || !hardSpread(pod).isEmpty();
  }

  static boolean selectsNamespaces(JsonObject pod) {
    return pod.object("spec").has("affinity") && Stream.concat(affinity(pod).stream(), antiAffinity(pod).stream())
        .anyMatch(term -> !term.object("namespaceSelector").isEmpty());
  }

  Optional<Objection> objection(JsonObject node) {
    for (Function<JsonObject, Optional<Objection>> rule : rules) {
      Optional<Objection> objection = rule.apply(node);
      if (objection.isPresent()) {
        return objection;
      }
    }
    return Optional.empty();
  }

  private void spread(JsonObject constraint) {
    JsonObject spec = pod.object("spec");
    Map<String, String> domainByNode = new HashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    for (JsonObject node : nodes.list()) {
      if (hardSpread(pod).stream().allMatch(it -> domain(it, node).isPresent())
          && (constraint.text("nodeAffinityPolicy").equals("Ignore") || NodeFit.selects(spec, node))
          && !(constraint.text("nodeTaintsPolicy").equals("Honor") && NodeFit.isTaintedFor(spec, node))) {
        String domain = domain(constraint, node).orElseThrow();
        domainByNode.put(Metadata.name(node), domain);
        counts.put(domain, 0);
      }
    }
    Predicate<JsonObject> matches = matcher(constraint, pod);
    placements.all().stream()
        .filter(it -> domainByNode.containsKey(it.node()) && Pods.isActive(it.pod()) && matches.test(it.pod()))
        .forEach(it -> counts.merge(domainByNode.get(it.node()), 1, Integer::sum));
    int fewest = counts.size() < constraint.integer("minDomains", 1)
        ? 0
        : counts.values().stream().min(Integer::compare).orElse(0);
    long most = fewest + constraint.integer("maxSkew", 1) - (matches.test(pod) ? 1 : 0);
    rules.add(node -> domain(constraint, node)
        .map(it -> counts.getOrDefault(it, 0) > most ? Objection.passing(SPREAD) : Optional.<Objection>empty())
        .orElseGet(() -> Objection.lasting(SPREAD + " (missing required label)")));
  }

  private void attract() {
    Predicate<JsonObject> matchesAll =
        affinity(pod).stream().map(term -> matcher(term, pod)).reduce(Predicate::and).orElseThrow();
    // The first of a group whose Pods attract each other may go anywhere.
    boolean first =
        matchesAll.test(pod) && affinity(pod).stream().allMatch(term -> domains(term, matchesAll).isEmpty());
    for (JsonObject term : affinity(pod)) {
      Set<String> domains = domains(term, matchesAll);
      rules.add(node -> domain(term, node).filter(it -> first || domains.contains(it)).isPresent()
          ? Optional.empty()
          : Objection.lasting("node(s) didn't match pod affinity rules"));
    }
  }

  private void repel(JsonObject term, Collection<String> domains, String reason) {
    rules.add(node -> domain(term, node).filter(domains::contains).flatMap(unused -> Objection.passing(reason)));
  }

  private Set<String> domains(JsonObject term, Predicate<JsonObject> matches) {
    return placements.all().stream().filter(it -> matches.test(it.pod())).flatMap(it -> domain(term, it).stream())
        .collect(Collectors.toSet());
  }

  private Optional<String> domain(JsonObject term, Placements.Placed placed) {
    return Optional.ofNullable(nodes.get(new ObjectKey("", placed.node()))).flatMap(node -> domain(term, node));
  }

  private static Optional<String> domain(JsonObject term, JsonObject node) {
    JsonObject labels = Metadata.labels(node);
    return labels.has(term.text(KEY)) ? Optional.of(labels.text(term.text(KEY))) : Optional.empty();
  }

  /** The Pods that a term or constraint of {@code holder} is about. */
  private Predicate<JsonObject> matcher(JsonObject term, JsonObject holder) {
    if (!term.has("labelSelector")) {
      return other -> false;
    }
    LabelSelector selector = LabelSelector.of(term.object("labelSelector"));
    LabelSelector ofNamespaces = LabelSelector.of(term.object("namespaceSelector"));
    boolean selecting = term.has("namespaceSelector");
    List<String> named =
        selecting || term.has("namespaces") ? term.array("namespaces").texts() : List.of(Metadata.namespace(holder));
    JsonObject own = Metadata.labels(holder);
    return other -> (named.contains(Metadata.namespace(other))
        || (selecting && ofNamespaces.matches(namespaceLabels.apply(Metadata.namespace(other)))))
        && selector.matches(Metadata.labels(other)) && agrees(term.array("matchLabelKeys"), own, other, true)
        && agrees(term.array("mismatchLabelKeys"), own, other, false);
  }

  private static boolean agrees(JsonArray keys, JsonObject own, JsonObject other, boolean same) {
    return keys.texts().stream().filter(own::has)
        .allMatch(key -> Objects.equals(own.get(key), Metadata.labels(other).get(key)) == same);
  }
}
