package dev.kubesim.apiserver.internal.policy;

import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The LimitRanger admission plugin: defaults for a new Pod's containers, and bounds on Pods and claims. */
public final class LimitRanges {
  private static final String ANNOTATION = "kubernetes.io/limit-ranger";

  private LimitRanges() {}

  public static JsonObject withDefaults(JsonObject pod, Collection<JsonObject> ranges) {
    JsonObject result = pod;
    for (JsonObject range : ranges) {
      for (JsonObject item : range.object("spec").array("limits").objects()) {
        result = item.text("type").equals("Container") ? withDefaults(result, item) : result;
      }
    }
    return result;
  }

  private static JsonObject withDefaults(JsonObject pod, JsonObject item) {
    List<String> notes = new ArrayList<>();
    JsonObject spec = pod.object("spec");
    for (String list : List.of("containers", "initContainers")) {
      String noun = list.equals("containers") ? "container" : "init container";
      if (spec.has(list)) {
        spec = spec.with(list, spec.array(list).mapObjects(container -> fill(
            fill(container, "request", item.object("defaultRequest"), noun, notes), "limit", item.object("default"),
            noun, notes)));
      }
    }
    return notes.isEmpty()
        ? pod
        : pod.with("spec", spec).withPath(Json.of("LimitRanger plugin set: " + String.join("; ", notes)), "metadata",
            "annotations", ANNOTATION);
  }

  private static JsonObject fill(JsonObject container, String role, JsonObject defaults, String noun,
      List<String> notes) {
    JsonObject given = container.object("resources").object(role + "s");
    JsonObject missing = defaults.map((name, value) -> given.has(name) ? null : value).sorted();
    if (missing.isEmpty()) {
      return container;
    }
    notes.add(String.join(", ", missing.names()) + " " + role + " for " + noun + " " + container.text("name"));
    return container.withPath(JsonObject.builder().putAll(given).putAll(missing).build(), "resources", role + "s");
  }

  /** Why the first range that objects to a Pod or claim does so. */
  public static Optional<String> objection(JsonObject object, Collection<JsonObject> ranges) {
    for (JsonObject range : ranges) {
      Set<String> problems = new LinkedHashSet<>();
      for (JsonObject item : range.object("spec").array("limits").objects()) {
        bounded(object, item.text("type")).forEach(resources -> judge(item, resources, problems));
      }
      if (!problems.isEmpty()) {
        String all = String.join(", ", problems);
        return Optional.of(problems.size() == 1 ? all : "[" + all + "]");
      }
    }
    return Optional.empty();
  }

  /** The requests and limits that an item of that type is about. */
  private static List<JsonObject> bounded(JsonObject object, String type) {
    JsonObject spec = object.object("spec");
    return switch (type + " in " + object.text("kind")) {
      case "Container in Pod" -> PodAmounts.containers(spec).map(it -> it.object("resources")).toList();
      case "Pod in Pod" -> List.of(JsonObject.EMPTY.with("requests", PodAmounts.total(spec, "requests"))
          .with("limits", PodAmounts.total(spec, "limits")));
      case "PersistentVolumeClaim in PersistentVolumeClaim" -> List.of(spec.object("resources").without("limits"));
      default -> List.of();
    };
  }

  private static void judge(JsonObject item, JsonObject resources, Set<String> problems) {
    String type = item.text("type");
    for (String name : item.object("min").names()) {
      String bound = item.object("min").text(name);
      breach(resources, name, bound, -1, "request", "limit")
          .ifPresent(how -> problems.add("minimum " + name + " usage per " + type + " is " + bound + how));
    }
    for (String name : item.object("max").names()) {
      String bound = item.object("max").text(name);
      breach(resources, name, bound, 1, type.equals("PersistentVolumeClaim") ? "request" : "limit", "request")
          .ifPresent(how -> problems.add("maximum " + name + " usage per " + type + " is " + bound + how));
    }
    item.object("maxLimitRequestRatio").fields().forEach((name, bound) -> excessRatio(resources, name, bound)
        .ifPresent(how -> problems.add(name + " max limit to request ratio per " + type + " is "
            + JsonPath.plain(bound) + ", but " + how)));
  }

  private static Optional<String> breach(JsonObject resources, String name, String bound, int side, String required,
      String other) {
    if (!resources.object(required + "s").has(name)) {
      return Optional.of(".  No " + required + " is specified");
    }
    return Stream.of(required, other).flatMap(role -> Stream.of(resources.object(role + "s").text(name))
        .filter(amount -> !amount.isEmpty() && Quantities.parse(amount).compareTo(Quantities.parse(bound)) == side)
        .map(amount -> ", but " + role + " is " + amount)).findFirst();
  }

  private static Optional<String> excessRatio(JsonObject resources, String name, Json bound) {
    BigDecimal request = Quantity.amount(resources.at("requests", name));
    BigDecimal limit = Quantity.amount(resources.at("limits", name));
    if (request.signum() == 0 || limit.signum() == 0) {
      String role = request.signum() == 0 ? "request" : "limit";
      return Optional.of("no " + role + " is specified or " + role + " is 0");
    }
    return limit.compareTo(request.multiply(Quantity.amount(bound))) > 0
        ? Optional.of("provided ratio is " + limit.divide(request, 6, RoundingMode.HALF_EVEN))
        : Optional.empty();
  }
}
