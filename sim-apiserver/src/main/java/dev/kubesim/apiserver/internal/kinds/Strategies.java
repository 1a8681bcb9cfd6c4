package dev.kubesim.apiserver.internal.kinds;

import static dev.kubesim.apiserver.internal.registry.Trait.CREATE_ON_UPDATE;
import static dev.kubesim.apiserver.internal.registry.Trait.GENERATION;
import static dev.kubesim.apiserver.internal.registry.Trait.NEEDS_VERSION;
import static dev.kubesim.apiserver.internal.registry.Trait.ORPHANS_BY_DEFAULT;
import static dev.kubesim.apiserver.internal.registry.Trait.RETURNS_DELETED;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.policy.Quotas;
import dev.kubesim.apiserver.internal.registry.Strategy;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.rules.ClaimRules;
import dev.kubesim.apiserver.internal.rules.ClassRules;
import dev.kubesim.apiserver.internal.rules.DataRules;
import dev.kubesim.apiserver.internal.rules.JobRules;
import dev.kubesim.apiserver.internal.rules.LimitRules;
import dev.kubesim.apiserver.internal.rules.NetworkingRules;
import dev.kubesim.apiserver.internal.rules.PodRules;
import dev.kubesim.apiserver.internal.rules.RbacRules;
import dev.kubesim.apiserver.internal.rules.WorkloadRules;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Which built-in kind behaves how. */
final class Strategies {
  /** For a kind of which only the metadata and the types of the fields are checked. */
  private static void unchecked(ValidatedField object) {}

  private Strategies() {}

  static Strategy of(ResourceType type) {
    return switch (type.kind()) {
      case "Pod" -> new PodStrategy();
      case "Service" -> new ServiceStrategy();
      case "Namespace" -> new NamespaceStrategy();
      case "Job" -> new JobStrategy();
      case "Deployment" -> new DeploymentStrategy();
      case "DaemonSet" -> new DaemonSetStrategy();
      case "Event" -> new EventStrategy(type.group().isEmpty());
      case "HorizontalPodAutoscaler" -> new Autoscalers(type.version().equals("v1"));
      case "PersistentVolumeClaim" -> new VolumeStrategy(true);
      case "PersistentVolume" -> new VolumeStrategy(false);
      case "CustomResourceDefinition" -> new DefinitionStrategy();
      case "ReplicaSet" -> new PlainStrategy(WorkloadRules::replicaSet, GENERATION);
      case "ReplicationController" ->
        selectable("status.replicas", WorkloadRules::replicationController, GENERATION, ORPHANS_BY_DEFAULT);
      case "StatefulSet" -> named(NameRules::dnsLabel, WorkloadRules::statefulSet, GENERATION);
      case "CronJob" -> new PlainStrategy(JobRules::cronJob, GENERATION);
      case "PodTemplate" -> new PlainStrategy(object -> PodRules.template(object.at("template")), GENERATION,
          RETURNS_DELETED);
      case "ControllerRevision" -> new PlainStrategy(DataRules::revision);
      case "ConfigMap" -> new PlainStrategy(DataRules::configMap).comparingAsSent("binaryData");
      case "Secret" -> selectable("type", DataRules::secret).comparingAsSent("data");
      case "Lease" -> new PlainStrategy(DataRules::lease, CREATE_ON_UPDATE, NEEDS_VERSION, Trait.ANY_FINALIZER);
      case "Node" -> new NodeStrategy();
      case "Role", "ClusterRole" -> named(NameRules::pathSegment, RbacRules::role, CREATE_ON_UPDATE);
      case "RoleBinding", "ClusterRoleBinding" -> named(NameRules::pathSegment, RbacRules::binding, CREATE_ON_UPDATE);
      case "PodDisruptionBudget" ->
        named(NameRules::pathSegment, WorkloadRules::budget, GENERATION, NEEDS_VERSION, Trait.ANY_FINALIZER);
      case "Endpoints" -> new PlainStrategy(NetworkingRules::endpoints, CREATE_ON_UPDATE);
      case "StorageClass" -> new PlainStrategy(ClaimRules::storageClass, RETURNS_DELETED).comparingAsSent("parameters");
      case "ServiceAccount", "VolumeAttributesClass", "ResourceClaim", "ResourceClaimTemplate" ->
        new PlainStrategy(Strategies::unchecked, RETURNS_DELETED);
      case "CSIDriver", "CSINode", "VolumeAttachment" ->
        new PlainStrategy(Strategies::unchecked, RETURNS_DELETED, NEEDS_VERSION);
      case "EndpointSlice" -> new PlainStrategy(NetworkingRules::slice, GENERATION) {
        @Override
        public boolean movesGeneration(JsonObject object, JsonObject old) {
          return super.movesGeneration(object, old) || !Metadata.labels(object).equals(Metadata.labels(old));
        }
      };
      case "NetworkPolicy" ->
        new PlainStrategy(NetworkingRules::policy, GENERATION).comparingAsSent("spec");
      case "DeviceClass", "ResourceSlice" -> new PlainStrategy(Strategies::unchecked, GENERATION, RETURNS_DELETED);
      case "Ingress" -> new IngressStrategy();
      case "PriorityClass" -> new PlainStrategy(DataRules::priorityClass, GENERATION);
      case "IngressClass" -> new PlainStrategy(ClassRules::ingress, GENERATION);
      case "FlowSchema", "PriorityLevelConfiguration" -> new PlainStrategy(Strategies::unchecked, GENERATION);
      case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration" ->
        new PlainStrategy(AdmissionRules::webhooks, GENERATION, NEEDS_VERSION).comparingAsSent("webhooks");
      case "ValidatingAdmissionPolicy" -> new PlainStrategy(AdmissionRules::policy, GENERATION, NEEDS_VERSION);
      case "ValidatingAdmissionPolicyBinding" -> new PlainStrategy(AdmissionRules::binding, GENERATION, NEEDS_VERSION);
      case "ResourceQuota" -> new PlainStrategy(Quotas::validate, RETURNS_DELETED);
      case "LimitRange" -> new PlainStrategy(LimitRules::range, CREATE_ON_UPDATE);
      case "RuntimeClass" -> new PlainStrategy(ClassRules::runtime, CREATE_ON_UPDATE, NEEDS_VERSION);
      case "CertificateSigningRequest" -> selectable("spec.signerName", ClassRules::signingRequest);
      case "APIService", "IPAddress" -> named(NameRules::pathSegment, Strategies::unchecked);
      default -> new PlainStrategy(Strategies::unchecked);
    };
  }

  private static PlainStrategy selectable(String field, Consumer<ValidatedField> rules, Trait... traits) {
    return new PlainStrategy(rules, traits) {
      @Override
      public Map<String, String> selectableFields() {
        return Map.of(field, field);
      }
    };
  }

  private static Strategy named(Function<String, List<String>> names, Consumer<ValidatedField> rules, Trait... traits) {
    return new PlainStrategy(rules, traits) {
      @Override
      public List<String> checkName(String name) {
        return names.apply(name);
      }
    };
  }
}
