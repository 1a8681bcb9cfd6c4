package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The Deployment in {@code setup} that a controller's {@code deployment} names, and what it says of the controller. */
record DeploymentForm(Controller.Deployment reference, Controller.ServiceAccount account, int replicas) {
  static DeploymentForm read(Value entry, List<Manifest> setup) {
    Value named = entry.require("deployment");
    // A later manifest of the same object is applied over an earlier one.
    Map<String, JsonObject> all = new LinkedHashMap<>();
    setup.stream().map(Manifest::object).filter(Controller.Deployment::isOne)
        .forEach(object -> all.put(namespace(object) + "/" + Metadata.name(object), object));
    List<String> found = all.keySet().stream()
        .filter(key -> key.equals(named.asText()) || key.endsWith("/" + named.asText())).toList();
    if (found.isEmpty()) {
      throw named.error("\"setup\" has no Deployment " + Wording.quote(named.asText())
          + (all.isEmpty() ? "" : "; it has " + String.join(", ", all.keySet())));
    }
    if (found.size() > 1) {
      throw named.error("\"setup\" has several Deployments of this name; say which: " + String.join(", ", found));
    }
    JsonObject deployment = Objects.requireNonNull(all.get(found.getFirst()));
    JsonObject template = deployment.object("spec").object("template");
    String account = Controller.Deployment.accountOf(deployment);
    long replicas = deployment.object("spec").integer("replicas", 1);
    if (entry.find("replicas").isEmpty() && (replicas < 0 || replicas > Grammar.MOST_REPLICAS)) {
      throw named.error("this Deployment must have from 0 to " + Grammar.MOST_REPLICAS + " replicas");
    }
    return new DeploymentForm(
        new Controller.Deployment(namespace(deployment), Metadata.name(deployment), container(entry, template),
            entry.find("args").isEmpty()),
        new Controller.ServiceAccount(namespace(deployment), account), (int) replicas);
  }

  /** Refuses a cluster that lacks what it takes to run a Deployment's Pods. */
  static void requireRunnable(Scenario scenario) {
    for (String needed : List.of("deployment", "replicaset", "scheduler", "kubelet")) {
      boolean replaced = scenario.controllers().stream()
          .anyMatch(controller -> controller.program().equals(new Controller.Builtin(needed)));
      boolean lacking = replaced ? needed.equals("kubelet") : scenario.cluster().without().contains(needed);
      for (Controller controller : scenario.controllers()) {
        if (controller.deployment().isPresent() && (lacking || !scenario.cluster().controllers())) {
          throw new BadScenarioException(controller.origin(), "\"deployment\" needs the cluster's own "
              + Wording.quote(needed) + " controller, which this scenario leaves out");
        }
      }
    }
  }

  private static String namespace(JsonObject object) {
    return Metadata.namespace(object).isEmpty() ? "default" : Metadata.namespace(object);
  }

  /** The one that is named, or else the one that {@code kubectl logs} would choose. */
  private static String container(Value entry, JsonObject template) {
    String[] names = template.object("spec").array("containers").objects().stream().map(it -> it.text("name"))
        .toArray(String[]::new);
    if (names.length == 0) {
      throw entry.require("deployment").error("this Deployment has no containers");
    }
    String usual = template.object("metadata").object("annotations").text("kubectl.kubernetes.io/default-container");
    return entry.find("container").map(name -> Names.choice(name, "container", names, it -> it))
        .orElse(List.of(names).contains(usual) ? usual : names[0]);
  }
}
