package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks Pods and the templates of Pods. */
public final class PodRules {
  private static final List<String> CONTAINER_LISTS = List.of("containers", "initContainers");
  private static final List<String> UPDATABLE = List.of("activeDeadlineSeconds", "tolerations", "schedulingGates");

  private static final String APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";
  private static final int MOST_NAMESERVERS = 3;
  private static final int MOST_SEARCHES = 32;

  private static final Recent<JsonObject> VALID_SPECS = new Recent<>(64);

  private PodRules() {}

  public static void pod(ValidatedField pod) {
    ValidatedField spec = pod.at("spec");
    annotations(pod.at("metadata").at("annotations"), spec);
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
          .map(source -> source.at("serviceAccountToken")).filter(ValidatedField::isPresent)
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

  private static void annotations(ValidatedField annotations, ValidatedField spec) {
    for (String key : annotations.object().names()) {
      ValidatedField annotation = annotations.key(key);
      String text = annotation.text();
      if (key.equals("controller.kubernetes.io/pod-deletion-cost")
          && !(text.matches("0|-?[1-9][0-9]{0,9}") && Long.parseLong(text) == (int) Long.parseLong(text))) {
        annotation.invalid("must be a 32bit integer");
      } else if (key.equals("kubernetes.io/config.mirror") && !spec.has("nodeName")) {
        annotation.invalid("must set spec.nodeName if mirror pod annotation is set");
      } else if (key
          .matches("seccomp.security.alpha.kubernetes.io/pod|container.seccomp.security.alpha.kubernetes.io/.*")
          && !text.matches("runtime/default|docker/default|unconfined|localhost/.*")) {
        annotations.at(key).invalid("must be a valid seccomp profile");
      } else if (key.startsWith(APP_ARMOR) && CONTAINER_LISTS.stream().flatMap(list -> spec.at(list).items().stream())
          .noneMatch(container -> key.equals(APP_ARMOR + container.at("name").text()))) {
        annotation.holding(key.substring(APP_ARMOR.length())).invalid("container not found");
      }
    }
  }

  /** Amounts for the Pod as a whole. */
  private static void ownResources(ValidatedField spec) {
    ContainerRules.resources(spec.at("resources"));
    for (String side : List.of("limits", "requests")) {
      for (String name : spec.at("resources").at(side).object().names()) {
        ValidatedField amount = spec.at("resources").at(side).key(name);
        BigDecimal asked = spec.at("containers").items().stream()
            .map(container -> Quantity.amount(container.object().at("resources", "requests", name)))
            .reduce(BigDecimal.ZERO, BigDecimal::add);
        if (!name.matches("cpu|memory|hugepages-.*")) {
          amount.holding(name).unsupported(List.of("cpu", "hugepages-", "memory"));
        } else if (side.equals("requests") && Quantity.amount(amount.value()).compareTo(asked) < 0) {
          amount.invalid("must be greater than or equal to aggregate container requests");
        }
      }
    }
  }

  public static void template(ValidatedField template) {
    if (template.isChanged()) {
      MetadataRules.labelsAndAnnotations(template.holding(template.object().object("metadata")).formerly(null));
      annotations(template.at("annotations").holding(template.object().at("metadata", "annotations")),
          template.at("spec"));
      spec(template.at("spec"));
      if (template.at("spec").has("ephemeralContainers")) {
        template.at("spec").at("ephemeralContainers").forbidden("ephemeral containers not allowed in pod template");
      }
    }
  }

  /** Replicas and runs repeat a few specs. An update may skip what it leaves alone, so it vouches for none. */
  public static void spec(ValidatedField spec) {
    if (!VALID_SPECS.has(spec.object())) {
      checkSpec(spec);
      if (spec.causes().isEmpty() && spec.old() == null) {
        VALID_SPECS.share(spec.object(), JsonObject::equals);
      }
    }
  }

  private static void checkSpec(ValidatedField spec) {
    Map<String, ValidatedField> volumes = VolumeRules.volumes(spec.at("volumes"));
    spec.at("containers").require();
    Set<String> names = new HashSet<>();
    for (String list : List.of("containers", "initContainers", "ephemeralContainers")) {
      for (ValidatedField container : spec.at(list).items()) {
        ContainerRules.container(container, volumes, list.equals("initContainers"));
        for (ValidatedField sleep : List.of(container.at("lifecycle").at("postStart").at("sleep"),
            container.at("lifecycle").at("preStop").at("sleep"))) {
          if (sleep.at("seconds").integer() > Math.max(0, spec.at("terminationGracePeriodSeconds").integer())) {
            sleep.invalid("must be non-negative and less than terminationGracePeriodSeconds");
          }
        }
        container.at("name").unique(names);
      }
    }
    spec.at("ephemeralContainers").items().forEach(container -> ephemeral(container, names));
    ContainerRules.hostPorts(spec);
    ownResources(spec);
    SecurityRules.host(spec);
    spec.at("restartPolicy").oneOf("Always", "OnFailure", "Never");
    spec.at("preemptionPolicy").oneOf("PreemptLowerPriority", "Never");
    names(spec);
    resolver(spec);
    claims(spec);
    if (spec.has("activeDeadlineSeconds")) {
      spec.at("activeDeadlineSeconds").between(1, Integer.MAX_VALUE);
    }
    if (spec.at("hostPID").isTrue() && spec.at("shareProcessNamespace").isTrue()) {
      spec.at("securityContext").at("shareProcessNamespace").holding(Json.of(true))
          .invalid("ShareProcessNamespace and HostPID cannot both be enabled");
    }
    SecurityRules.context(spec.at("securityContext"));
    PlacementRules.validate(spec);
  }

  private static void names(ValidatedField spec) {
    MetadataRules.labels(spec.at("nodeSelector"));
    List.of("serviceAccountName", "nodeName", "priorityClassName", "runtimeClassName")
        .forEach(name -> spec.at(name).checkIfPresent(NameRules::dnsSubdomain));
    List.of("hostname", "subdomain").forEach(name -> spec.at(name).checkIfSet(NameRules::dnsLabel));
    spec.at("readinessGates").items().forEach(gate -> gate.at("conditionType").check(NameRules::qualifiedName));
    Set<String> gates = new HashSet<>();
    for (ValidatedField gate : spec.at("schedulingGates").items()) {
      gate.holding(gate.at("name").text()).check(NameRules::qualifiedName);
      gate.holding(gate.at("name").text()).unique(gates);
    }
    if (spec.has("os") && spec.at("os").at("name").require()) {
      spec.at("os").holding(spec.at("os").at("name").text()).oneOf("linux", "windows");
    }
  }

  private static void resolver(ValidatedField spec) {
    spec.at("dnsPolicy").oneOf("ClusterFirstWithHostNet", "ClusterFirst", "Default", "None");
    ValidatedField config = spec.at("dnsConfig");
    if (spec.at("dnsPolicy").text().equals("None") && !config.has("nameservers")) {
      (config.isPresent() ? config.at("nameservers") : config)
          .required("must provide a nameserver when `dnsPolicy` is None");
    }
    if (config.at("nameservers").items().size() > MOST_NAMESERVERS) {
      config.at("nameservers").invalid("must not have more than " + MOST_NAMESERVERS + " nameservers");
    }
    if (config.at("searches").items().size() > MOST_SEARCHES) {
      config.at("searches").invalid("must not have more than " + MOST_SEARCHES + " search paths");
    }
    config.at("nameservers").items().forEach(server -> server.check(Addresses::addressProblems));
    config.at("searches").items().forEach(domain -> domain.check(
        text -> text.equals(".")
            ? List.of()
            : NameRules.dnsSubdomain(text.replace('_', 'a').replaceFirst("\\.$", ""))));
    config.at("options").items().forEach(option -> option.holding(option.at("name").text()).require());
    for (ValidatedField alias : spec.at("hostAliases").items()) {
      alias.at("ip").check(Addresses::addressProblems);
      alias.at("hostnames").items().forEach(name -> name.check(NameRules::dnsSubdomain));
    }
  }

  private static void claims(ValidatedField spec) {
    Set<String> declared = new HashSet<>();
    for (ValidatedField claim : spec.at("resourceClaims").items()) {
      claim.at("name").require(NameRules::dnsLabel);
      claim.at("name").unique(declared);
      claim.at("resourceClaimName").checkIfPresent(NameRules::dnsSubdomain);
      claim.at("resourceClaimTemplateName").checkIfPresent(NameRules::dnsSubdomain);
      if (claim.has("resourceClaimName") == claim.has("resourceClaimTemplateName")) {
        claim.invalid("must specify one of: `resourceClaimName`, `resourceClaimTemplateName`");
      }
    }
    for (String list : CONTAINER_LISTS) {
      spec.at(list).items().forEach(container -> claimsUsed(container.at("resources").at("claims"), declared));
    }
    ValidatedField ofThePod = spec.at("resources").at("claims");
    if (ofThePod.isPresent()) {
      ofThePod.forbidden("claims may not be set for Resources at pod-level");
      claimsUsed(ofThePod, declared);
    }
  }

  private static void claimsUsed(ValidatedField claims, Set<String> declared) {
    Set<String> used = new HashSet<>();
    for (ValidatedField claim : claims.items()) {
      ValidatedField name = claim.holding(claim.at("name").text());
      if (name.require() && !declared.contains(name.text())) {
        name.notFound();
      }
      claim.at("request").checkIfSet(NameRules::dnsLabel);
      claim.holding(name.text() + "/" + claim.at("request").text()).unique(used);
    }
  }

  /** A debugging container gets no share of the Pod's resources, and nothing depends on it. */
  private static void ephemeral(ValidatedField container, Set<String> names) {
    Stream.of("ports", "resources", "resizePolicy", "lifecycle", "livenessProbe", "readinessProbe", "startupProbe")
        .map(container::at).filter(part -> !part.isEmpty())
        .forEach(part -> part.forbidden("cannot be set for an Ephemeral Container"));
    ValidatedField target = container.at("targetContainerName");
    if (target.isPresent() && !names.contains(target.text())) {
      target.notFound();
    }
  }

  private static void update(ValidatedField spec) {
    JsonObject old = spec.oldObject();
    for (String list : CONTAINER_LISTS) {
      if (spec.object().array(list).size() != old.array(list).size()) {
        spec.at(list).forbidden("pod updates may not add or remove containers");
        return;
      }
    }
    ValidatedField deadline = spec.at("activeDeadlineSeconds");
    if (old.has("activeDeadlineSeconds") && !deadline.isPresent()) {
      deadline.invalid("must not update from a positive integer to nil value");
    } else if (deadline.integer() > old.integer("activeDeadlineSeconds", Long.MAX_VALUE)) {
      deadline.invalid("must be less than or equal to previous value");
      return;
    }
    if (!untimed(spec.object()).containsAll(untimed(old))) {
      spec.at("tolerations").forbidden("existing toleration can not be modified except its tolerationSeconds");
    }
    for (ValidatedField gate : spec.at("schedulingGates").items()) {
      if (!old.array("schedulingGates").items().contains(gate.value())) {
        gate.at("name")
            .forbidden("only deletion is allowed, but found new scheduling gate '" + gate.at("name").text() + "'");
      }
    }
    boolean gated = old.has("schedulingGates");
    ValidatedField selector = spec.at("nodeSelector");
    if (gated && selector.oldObject().names().stream().anyMatch(key -> selector.key(key).isChanged())) {
      selector.invalid("only additions to spec.nodeSelector are allowed (no mutations or deletions)");
    }
    if (!fixedPart(spec.object(), gated).equals(fixedPart(old, gated))) {
      spec.forbidden("pod updates may not change fields other than `spec.containers[*].image`,"
          + "`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to "
          + "existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously "
          + "negative)");
    }
  }

  /** A resize may change and add amounts of CPU and memory, but remove none. */
  public static void resize(ValidatedField spec) {
    for (String list : CONTAINER_LISTS) {
      Iterator<JsonObject> before = spec.oldObject().array(list).objects().iterator();
      for (ValidatedField container : spec.at(list).items()) {
        ValidatedField resources = container.at("resources").formerly(before.next().object("resources"));
        if (resources.isChanged() && list.equals("initContainers") && !container.has("restartPolicy")) {
          spec.forbidden("resources for non-sidecar init containers are immutable");
        }
        for (ValidatedField amounts : List.of(resources.at("requests"), resources.at("limits"))) {
          if (!amounts.object().names().containsAll(amounts.oldObject().names())) {
            amounts.forbidden("resource amounts cannot be removed");
          } else if (!amounts.object().without("cpu").without("memory")
              .equals(amounts.oldObject().without("cpu").without("memory"))) {
            spec.forbidden("only cpu and memory resources are mutable");
          }
        }
      }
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
