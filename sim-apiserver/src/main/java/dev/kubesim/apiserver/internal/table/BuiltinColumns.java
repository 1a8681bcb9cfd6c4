package dev.kubesim.apiserver.internal.table;

import static dev.kubesim.apiserver.internal.table.Column.AGE;
import static dev.kubesim.apiserver.internal.table.Column.NAME;
import static dev.kubesim.apiserver.internal.table.Column.count;
import static dev.kubesim.apiserver.internal.table.Column.size;
import static dev.kubesim.apiserver.internal.table.Column.text;
import static dev.kubesim.apiserver.internal.table.Row.NONE;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import java.util.List;
import java.util.stream.Collectors;

/** The columns of the built-in kinds. Those not listed show a name and an age. */
final class BuiltinColumns {
  private static final Column SELECTOR = text("Selector", row -> row.selector(".spec.selector")).widened();
  private static final Column LABEL_SELECTOR = text("Selector", row -> row.labels(".spec.selector")).widened();
  private static final Column CONTAINERS = text("Containers", ".spec.template.spec.containers[*].name", "").widened();
  private static final Column IMAGES = text("Images", ".spec.template.spec.containers[*].image", "").widened();
  private static final Column PHASE =
      text("Status", row -> Metadata.isBeingDeleted(row.object()) ? "Terminating" : row.text(".status.phase"));
  private static final Column READY =
      text("Ready", row -> row.number(".status.readyReplicas") + "/" + row.number(".spec.replicas"));

  private BuiltinColumns() {}

  static List<Column> of(String kind) {
    return switch (kind) {
      case "Pod" -> PodColumns.ALL;
      case "Deployment" -> List.of(NAME, READY, stringly("Up-to-date", ".status.updatedReplicas"),
          stringly("Available", ".status.availableReplicas"), AGE, CONTAINERS, IMAGES, SELECTOR);
      case "ReplicaSet", "ReplicationController" -> List.of(NAME, count("Desired", ".spec.replicas"),
          count("Current", ".status.replicas"), count("Ready", ".status.readyReplicas"), AGE, CONTAINERS, IMAGES,
          kind.equals("ReplicaSet") ? SELECTOR : LABEL_SELECTOR);
      case "StatefulSet" -> List.of(NAME, READY, AGE, CONTAINERS, IMAGES);
      case "DaemonSet" -> List.of(NAME, count("Desired", ".status.desiredNumberScheduled"),
          count("Current", ".status.currentNumberScheduled"), count("Ready", ".status.numberReady"),
          count("Up-to-date", ".status.updatedNumberScheduled"), count("Available", ".status.numberAvailable"),
          text("Node Selector", row -> row.labels(".spec.template.spec.nodeSelector")), AGE, CONTAINERS, IMAGES,
          SELECTOR);
      case "Job" -> List.of(NAME, text("Status", Summaries::jobStatus), text("Completions", Summaries::completions),
          text("Duration", Summaries::jobDuration), AGE, CONTAINERS, IMAGES, SELECTOR);
      case "CronJob" -> List.of(NAME, text("Schedule", ".spec.schedule", ""), text("Timezone", ".spec.timeZone", NONE),
          new Column("Suspend", "boolean", row -> Json.of(row.text(".spec.suspend").equals("true") ? "True" : "False")),
          new Column("Active", "integer", row -> Json.of(row.all(".status.active[*]").size())),
          text("Last Schedule", row -> row.since(".status.lastScheduleTime", NONE)), AGE,
          text("Containers", ".spec.jobTemplate.spec.template.spec.containers[*].name", "").widened(),
          text("Images", ".spec.jobTemplate.spec.template.spec.containers[*].image", "").widened(),
          text("Selector", row -> row.selector(".spec.jobTemplate.spec.selector")).widened());
      case "Service" -> List.of(NAME, text("Type", ".spec.type", ""), text("Cluster-IP", ".spec.clusterIP", NONE),
          text("External-IP", Summaries::externalAddress), text("Port(s)", Summaries::servicePorts), AGE,
          LABEL_SELECTOR);
      case "Node" -> List.of(NAME, text("Status", Summaries::nodeStatus), text("Roles", Summaries::nodeRoles), AGE,
          text("Version", ".status.nodeInfo.kubeletVersion", ""),
          text("Internal-IP", ".status.addresses[?(@.type=='InternalIP')].address", NONE).widened(),
          text("External-IP", ".status.addresses[?(@.type=='ExternalIP')].address", NONE).widened(),
          text("OS-Image", ".status.nodeInfo.osImage", "<unknown>").widened(),
          text("Kernel-Version", ".status.nodeInfo.kernelVersion", "<unknown>").widened(),
          text("Container-Runtime", ".status.nodeInfo.containerRuntimeVersion", "<unknown>").widened());
      case "Event" ->
        List.of(text("Last Seen", Summaries::lastSeen), text("Type", ".type", ""), text("Reason", ".reason", ""),
            text("Object", Summaries::eventSubject), text("Subobject", ".*.fieldPath", "").widened(),
            text("Source", Summaries::eventSource).widened(),
            text("Message", row -> (row.text(".message") + row.text(".note")).strip()),
            text("First Seen", row -> row.since(".firstTimestamp", row.since(".eventTime", "<unknown>"))).widened(),
            new Column("Count", "string",
                row -> Json.of(Math.max(1, Math.max(row.number(".count"), row.number(".series.count"))))).widened(),
            NAME.widened());
      case "HorizontalPodAutoscaler" -> List.of(NAME,
          text("Reference", row -> row.text(".spec.scaleTargetRef.kind") + "/" + row.text(".spec.scaleTargetRef.name")),
          text("Targets", Summaries::targets), text("MinPods", ".spec.minReplicas", "<unset>"),
          stringly("MaxPods", ".spec.maxReplicas"), stringly("Replicas", ".status.currentReplicas"), AGE);
      default -> plain(kind);
    };
  }

  private static List<Column> plain(String kind) {
    return switch (kind) {
      case "ConfigMap" -> List.of(NAME, size("Data", ".data.*", ".binaryData.*"), AGE);
      case "Secret" -> List.of(NAME, text("Type", ".type", ""), size("Data", ".data.*"), AGE);
      case "ServiceAccount" -> List.of(NAME, size("Secrets", ".secrets[*]"), AGE);
      case "Namespace" -> List.of(NAME, text("Status", ".status.phase", ""), AGE);
      case "Lease" -> List.of(NAME, text("Holder", ".spec.holderIdentity", ""), AGE);
      case "RoleBinding", "ClusterRoleBinding" ->
        List.of(NAME, text("Role", row -> row.text(".roleRef.kind") + "/" + row.text(".roleRef.name")), AGE,
            subjects("User"), subjects("Group"), subjects("ServiceAccount"));
      case "Endpoints" -> List.of(NAME, text("Endpoints", Summaries::endpoints), AGE);
      case "EndpointSlice" ->
        List.of(NAME, text("AddressType", ".addressType", ""), text("Ports", ".ports[*].port", "<unset>"),
            text("Endpoints", ".endpoints[*].addresses[*]", "<unset>"), AGE);
      case "PodTemplate" -> List.of(NAME, text("Containers", ".template.spec.containers[*].name", ""),
          text("Images", ".template.spec.containers[*].image", ""),
          text("Pod Labels", row -> row.labels(".template.metadata.labels")));
      case "Role", "ClusterRole", "LimitRange", "CustomResourceDefinition" ->
        List.of(NAME, new Column("Created At", "date", row -> Json.of(row.text(".metadata.creationTimestamp"))));
      case "PersistentVolumeClaim" -> List.of(NAME,
          PHASE,
          text("Volume", ".spec.volumeName", ""), text("Capacity", ".status.capacity.storage", ""),
          accessModes(".status"),
          text("StorageClass", ".spec.storageClassName", ""),
          text("VolumeAttributesClass", ".spec.volumeAttributesClassName", "<unset>"), AGE,
          text("VolumeMode", ".spec.volumeMode", "<unset>").widened());
      case "PodDisruptionBudget" -> List.of(NAME, text("Min Available", ".spec.minAvailable", "N/A"),
          text("Max Unavailable", ".spec.maxUnavailable", "N/A"),
          count("Allowed Disruptions", ".status.disruptionsAllowed"), AGE);
      case "Ingress" ->
        List.of(NAME, text("Class", ".spec.ingressClassName", NONE), text("Hosts", ".spec.rules[*].host", "*"),
            text("Address", ".status.loadBalancer.ingress[*].ip", ""),
            text("Ports", row -> row.all(".spec.tls").isEmpty() ? "80" : "80, 443"), AGE);
      case "NetworkPolicy" -> List.of(NAME, text("Pod-Selector", row -> row.selector(".spec.podSelector")), AGE);
      case "ControllerRevision" ->
        List.of(NAME, text("Controller", Summaries::controller), stringly("Revision", ".revision"), AGE);
      default -> rare(kind);
    };
  }

  private static List<Column> rare(String kind) {
    return switch (kind) {
      case "Scale" -> List.of(new Column("Name", "string", "", 0, NAME.cell()), count("Desired", ".spec.replicas"),
          count("Available", ".status.replicas"), AGE);
      case "PersistentVolume" -> List.of(NAME, text("Capacity", ".spec.capacity.storage", ""), accessModes(".spec"),
          text("Reclaim Policy", ".spec.persistentVolumeReclaimPolicy", ""), PHASE,
          text("Claim",
              row -> row.all(".spec.claimRef").isEmpty()
                  ? ""
                  : row.text(".spec.claimRef.namespace") + "/" + row.text(".spec.claimRef.name")),
          text("StorageClass", ".spec.storageClassName", ""),
          text("VolumeAttributesClass", ".spec.volumeAttributesClassName", "<unset>"),
          text("Reason", ".status.reason", ""), AGE, text("VolumeMode", ".spec.volumeMode", "<unset>").widened());
      case "StorageClass" -> List.of(NAME, text("Provisioner", ".provisioner", ""),
          text("ReclaimPolicy", ".reclaimPolicy", ""),
          text("VolumeBindingMode", ".volumeBindingMode", ""),
          new Column("AllowVolumeExpansion", "string", row -> Json.of(row.object().flag("allowVolumeExpansion"))), AGE);
      case "PriorityClass" -> List.of(NAME, count("Value", ".value"),
          new Column("Global-Default", "boolean", row -> Json.of(row.object().flag("globalDefault"))),
          AGE, text("PreemptionPolicy", ".preemptionPolicy", ""));
      case "ResourceQuota" -> List.of(NAME, quota("Request", false), quota("Limit", true), AGE);
      default -> List.of(NAME, AGE);
    };
  }

  private static Column quota(String title, boolean limits) {
    return text(title,
        row -> row.part(".status.hard").names().stream().filter(name -> name.startsWith("limits.") == limits)
            .map(name -> name + ": " + Row.or(row.part(".status.used").text(name), "0") + "/"
                + row.part(".status.hard").text(name))
            .collect(Collectors.joining(", ")));
  }

  private static Column accessModes(String holder) {
    return text("Access Modes",
        row -> row.text(holder + ".accessModes[*]").replace("Only", "O").replace("Many", "X").replaceAll("[a-z]", ""));
  }

  private static Column subjects(String kind) {
    return text(kind + "s",
        row -> row.object().array("subjects").objects().stream().filter(each -> each.text("kind").equals(kind))
            .map(each -> (kind.equals("ServiceAccount") ? each.text("namespace") + "/" : "") + each.text("name"))
            .collect(Collectors.joining(", ")))
        .widened();
  }

  /** A number in a column that the real server declares a string. */
  private static Column stringly(String name, String path) {
    return new Column(name, "string", count(name, path).cell());
  }
}
