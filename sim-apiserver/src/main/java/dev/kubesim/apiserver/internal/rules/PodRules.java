package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;
import dev.kubesim.apiserver.internal.syntax.Names;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks Pods and the templates of Pods. */
public final class PodRules {
  private static final List<String> CONTAINER_LISTS = List.of("containers", "initContainers");
  private static final List<String> UPDATABLE = List.of("activeDeadlineSeconds", "tolerations", "schedulingGates");
  private static final List<String> SOURCE_ORDER =
      List.of("emptyDir", "hostPath", "secret", "nfs", "persistentVolumeClaim", "downwardAPI", "configMap",
          "projected");
  private static final Map<String, String> SOURCE_NAMES = Map.of("secret", "secretName", "configMap", "name",
      "persistentVolumeClaim", "claimName", "hostPath", "path", "csi", "driver", "nfs", "server");

  private PodRules() {}

  public static void pod(Field pod) {
    Field spec = pod.at("spec");
    if (!spec.isChanged()) {
      return;
    }
    spec(spec);
    for (String list : CONTAINER_LISTS) {
      spec.at(list).items().stream().map(container -> container.at("image"))
          .filter(image -> !image.text().equals(image.text().strip()))
          .forEach(image -> image.invalid("must not have leading or trailing whitespace"));
    }
    if (!spec.has("serviceAccountName")) {
      spec.at("volumes").items().stream().flatMap(volume -> volume.at("projected").at("sources").items().stream())
          .map(source -> source.at("serviceAccountToken")).filter(Field::isPresent)
          .forEach(token -> token.forbidden("must not be specified when serviceAccountName is not set"));
    }
    if (pod.isUpdate()) {
      update(spec);
    } else if (spec.has("ephemeralContainers")) {
      spec.at("ephemeralContainers").forbidden("cannot be set on create; use the ephemeralcontainers updates instead");
    } else if (spec.has("nodeName") && spec.has("schedulingGates")) {
      spec.at("nodeName").forbidden("cannot be set until all schedulingGates have been cleared");
    }
  }

  public static void template(Field template) {
    if (template.isChanged()) {
      MetadataRules.labelsAndAnnotations(template.holding(template.object().object("metadata")).formerly(null));
      spec(template.at("spec"));
      if (template.at("spec").has("ephemeralContainers")) {
        template.at("spec").at("ephemeralContainers").forbidden("ephemeral containers not allowed in pod template");
      }
    }
  }

  public static void spec(Field spec) {
    Set<String> volumes = volumes(spec.at("volumes"));
    spec.at("containers").require();
    Set<String> names = new HashSet<>();
    for (String list : List.of("containers", "initContainers", "ephemeralContainers")) {
      for (Field container : spec.at(list).items()) {
        ContainerRules.container(container, volumes, list.equals("initContainers"));
        if (!names.add(container.at("name").text())) {
          container.at("name").duplicate();
        }
      }
    }
    ContainerRules.hostPorts(spec);
    spec.at("restartPolicy").oneOf("Always", "OnFailure", "Never");
    spec.at("dnsPolicy").oneOf("ClusterFirstWithHostNet", "ClusterFirst", "Default", "None");
    if (spec.at("dnsPolicy").text().equals("None") && !spec.has("dnsConfig")) {
      spec.at("dnsConfig").required("must provide `dnsConfig` when `dnsPolicy` is None");
    }
    MetadataRules.labels(spec.at("nodeSelector"));
    List.of("serviceAccountName", "nodeName", "priorityClassName", "runtimeClassName")
        .forEach(name -> spec.at(name).checkIfSet(Names::dnsSubdomain));
    List.of("hostname", "subdomain").forEach(name -> spec.at(name).checkIfSet(Names::dnsLabel));
    if (spec.has("activeDeadlineSeconds")) {
      spec.at("activeDeadlineSeconds").between(1, Integer.MAX_VALUE);
    }
    ContainerRules.identities(spec.at("securityContext"));
    PlacementRules.validate(spec);
  }

  /** Gives the names of the volumes that are fit to be mounted. */
  private static Set<String> volumes(Field volumes) {
    Set<String> names = new HashSet<>();
    for (Field volume : volumes.items()) {
      int known = volume.causes().size();
      List<String> sources = volume.object().without("name").names().stream()
          .sorted(Comparator
              .comparingInt(kind -> SOURCE_ORDER.contains(kind) ? SOURCE_ORDER.indexOf(kind) : SOURCE_ORDER.size()))
          .toList();
      sources.stream().skip(1).forEach(extra -> volume.at(extra).forbidden("may not specify more than 1 volume type"));
      sources.stream().limit(1).forEach(kind -> source(volume.at(kind), SOURCE_NAMES.getOrDefault(kind, "")));
      Field name = volume.at("name");
      if (name.require()) {
        name.check(Names::dnsLabel);
      }
      if (names.contains(name.text())) {
        name.duplicate();
      }
      if (volume.causes().size() == known) {
        names.add(name.text());
      }
    }
    return names;
  }

  private static void source(Field source, String requiredField) {
    if (!requiredField.isEmpty()) {
      source.at(requiredField).require();
    }
    Field mode = source.at("defaultMode");
    if (mode.integer() < 0 || mode.integer() > 0b111_111_111) {
      mode.invalid("must be a number between 0 and 0777 (octal), both inclusive");
    }
    for (Field item : source.at("items").items()) {
      if (item.at("path").require()) {
        ContainerRules.relativePath(item.at("path"));
      }
    }
  }

  private static void update(Field spec) {
    JsonObject old = spec.oldObject();
    for (String list : CONTAINER_LISTS) {
      if (spec.object().array(list).size() != old.array(list).size()) {
        spec.at(list).forbidden("pod updates may not add or remove containers");
        return;
      }
    }
    Field deadline = spec.at("activeDeadlineSeconds");
    if (old.has("activeDeadlineSeconds") && !deadline.isPresent()) {
      deadline.invalid("must not update from a positive integer to nil value");
    } else if (deadline.integer() > old.integer("activeDeadlineSeconds", Long.MAX_VALUE)) {
      deadline.invalid("must be less than or equal to previous value");
      return;
    }
    if (!untimed(spec.object()).containsAll(untimed(old))) {
      spec.at("tolerations").forbidden("existing toleration can not be modified except its tolerationSeconds");
    }
    for (Field gate : spec.at("schedulingGates").items()) {
      if (!old.array("schedulingGates").items().contains(gate.value())) {
        gate.at("name")
            .forbidden("only deletion is allowed, but found new scheduling gate '" + gate.at("name").text() + "'");
      }
    }
    boolean gated = old.has("schedulingGates");
    if (!fixedPart(spec.object(), gated).equals(fixedPart(old, gated))) {
      spec.forbidden("pod updates may not change fields other than `spec.containers[*].image`,"
          + "`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to "
          + "existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously "
          + "negative)");
    }
  }

  private static Set<Json> untimed(JsonObject spec) {
    return new HashSet<>(spec.array("tolerations").mapObjects(each -> each.without("tolerationSeconds")).items());
  }

  /** While a Pod is gated, where it may run can still be narrowed. */
  private static JsonObject fixedPart(JsonObject spec, boolean gated) {
    return spec.map((name, value) -> {
      if (UPDATABLE.contains(name) || (gated && (name.equals("nodeSelector") || name.equals("affinity")))) {
        return null;
      }
      return CONTAINER_LISTS.contains(name) ? spec.array(name).mapObjects(each -> each.without("image")) : value;
    });
  }
}
