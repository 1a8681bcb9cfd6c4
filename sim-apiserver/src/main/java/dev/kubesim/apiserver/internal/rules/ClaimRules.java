package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Checks persistent volumes and the claims on them. */
public final class ClaimRules {
  private ClaimRules() {}

  public static void claim(ValidatedField claim) {
    ValidatedField spec = claim.at("spec");
    spec(spec);
    if (!claim.isUpdate()) {
      return;
    }
    ValidatedField annotated = claim.at("metadata").at("annotations").at("volume.beta.kubernetes.io/storage-class");
    annotated.immutable();
    JsonObject old = spec.oldObject();
    boolean bound = claim.oldObject().object("status").text("phase").equals("Bound");
    UnaryOperator<JsonObject> fixedPart = whole -> whole.map((name, value) -> switch (name) {
      case "volumeName", "storageClassName" -> old.has(name) ? value : null;
      case "volumeAttributesClassName" -> bound ? null : value;
      case "resources" ->
        bound ? whole.object(name).with("requests", whole.object(name).object("requests").without("storage")) : value;
      default -> value;
    });
    if (!fixedPart.apply(spec.object()).equals(fixedPart.apply(old))) {
      spec.forbidden("spec is immutable after creation except resources.requests and volumeAttributesClassName for "
          + "bound claims");
    }
    ValidatedField size = spec.at("resources").at("requests").at("storage");
    BigDecimal wanted = Quantity.amount(size.value());
    if (wanted.compareTo(Quantity.amount(size.old())) < 0
        && wanted.compareTo(Quantity.amount(claim.oldObject().at("status", "capacity", "storage"))) <= 0) {
      size.forbidden("field can not be less than status.capacity");
    }
    spec.top().at("volumeMode").holding(spec.at("volumeMode").value()).formerly(old.get("volumeMode")).immutable();
  }

  static void spec(ValidatedField spec) {
    access(spec);
    MetadataRules.selector(spec.at("selector"));
    spec.at("volumeAttributesClassName").checkIfSet(NameRules::dnsSubdomain);
    Stream.of("dataSource", "dataSourceRef").map(spec::at).filter(ValidatedField::isPresent)
        .forEach(source -> List.of("kind", "name").forEach(name -> source.at(name).require()));
    Stream.of("dataSource", "dataSourceRef").map(spec::at).filter(source -> !source.at("kind").isEmpty()
        && source.at("apiGroup").isEmpty() && !source.at("kind").text().equals("PersistentVolumeClaim"))
        .forEach(source -> source.invalid("must be 'PersistentVolumeClaim' when referencing the default apiGroup"));
    if (spec.has("dataSource") && spec.has("dataSourceRef") && !spec.at("dataSourceRef").has("namespace")
        && !spec.at("dataSource").object().equals(spec.at("dataSourceRef").object())) {
      spec.invalid("dataSource must match dataSourceRef");
    }
    ValidatedField storage =
        spec.at("resources").key("storage").holding(spec.object().at("resources", "requests", "storage"));
    if (storage.require() && Quantity.amount(storage.value()).signum() <= 0) {
      storage.invalid("must be greater than zero");
    }
  }

  public static void volume(ValidatedField volume) {
    ValidatedField spec = volume.at("spec");
    access(spec);
    spec.at("capacity").require();
    if (!spec.at("capacity").object().names().equals(List.of("storage"))) {
      spec.at("capacity").unsupported(List.of("storage"));
    }
    amounts(spec.at("capacity"));
    ValidatedField size = spec.at("capacity").key("storage");
    if (size.isPresent() && Quantity.amount(size.value()).signum() == 0) {
      size.invalid("must be greater than zero");
    }
    if (spec.has("csi")) {
      spec.at("csi").at("volumeHandle").require();
    }
    if (spec.has("volumeAttributesClassName")) {
      spec.at("volumeAttributesClassName").require(NameRules::dnsSubdomain);
      if (!spec.has("csi")) {
        spec.at("csi").required("has to be specified when using volumeAttributesClassName");
      }
    }
    if (spec.at("hostPath").at("path").text().equals("/")
        && spec.at("persistentVolumeReclaimPolicy").text().equals("Recycle")) {
      spec.at("persistentVolumeReclaimPolicy").forbidden("may not be 'recycle' for a hostPath mount of '/'");
    }
    spec.at("persistentVolumeReclaimPolicy").oneOf("Delete", "Recycle", "Retain");
    JsonObject source = source(spec.object());
    if (source.isEmpty()) {
      spec.required("must specify a volume type");
    }
    VolumeRules.oneSource(spec, source.names());
    spec.at("persistentvolumesource").holding(source).formerly(source(spec.oldObject())).fixed();
    spec.top().at("volumeMode").holding(spec.at("volumeMode").value()).formerly(spec.at("volumeMode").old())
        .immutable();
    ValidatedField affinity = spec.at("nodeAffinity");
    if (affinity.isPresent() && affinity.at("required").require()) {
      PlacementRules.nodeSelector(affinity.at("required"));
    } else if (!affinity.isPresent() && spec.has("local")) {
      affinity.required("Local volume requires node affinity");
    }
    if (affinity.old() != null) {
      spec.top().at("nodeAffinity").holding(affinity.value()).formerly(affinity.old()).immutable();
    }
  }

  private static JsonObject source(JsonObject spec) {
    return spec.map(
        (name, value) -> value instanceof JsonObject && !name.matches("capacity|claimRef|nodeAffinity") ? value : null);
  }

  static void amounts(ValidatedField amounts) {
    amounts.object().names().stream().map(amounts::key).filter(amount -> Quantity.amount(amount.value()).signum() < 0)
        .forEach(amount -> amount.invalid("must be greater than or equal to 0"));
  }

  public static void storageClass(ValidatedField storage) {
    storage.at("provisioner").require(name -> NameRules.qualifiedName(name.toLowerCase(Locale.ROOT)));
    if (!storage.at("reclaimPolicy").isEmpty()) {
      storage.at("reclaimPolicy").oneOf("Delete", "Retain");
    }
    if (storage.at("parameters").has("")) {
      storage.at("parameters").holding("").invalid("field can not be empty.");
    }
    topologies(storage.at("allowedTopologies"));
    storage.at("volumeBindingMode").oneOf("Immediate", "WaitForFirstConsumer");
    storage.at("volumeBindingMode").immutable();
    List.of("provisioner", "parameters", "reclaimPolicy").forEach(name -> storage.at(name).fixed());
  }

  private static void topologies(ValidatedField terms) {
    Set<JsonObject> seen = new HashSet<>();
    for (ValidatedField term : terms.items()) {
      ValidatedField expressions = term.at("matchLabelExpressions");
      // The real server takes an empty term for a repeat.
      if (expressions.isEmpty() || !seen.add(term.object())) {
        expressions.holding("").duplicate();
      }
      Set<String> keys = new HashSet<>();
      for (ValidatedField expression : expressions.items()) {
        expression.at("values").require();
        expression.at("key").check(NameRules::qualifiedName);
        expression.at("key").unique(keys);
      }
    }
  }

  private static void access(ValidatedField spec) {
    ValidatedField modes = spec.at("accessModes");
    if (modes.isEmpty()) {
      modes.required("at least 1 access mode is required");
    }
    modes.items().forEach(mode -> modes.holding(mode.text()).oneOf("ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce",
        "ReadWriteOncePod"));
    if (modes.items().size() > 1 && spec.object().array("accessModes").texts().contains("ReadWriteOncePod")) {
      modes.forbidden("may not use ReadWriteOncePod with other access modes");
    }
    spec.at("storageClassName").checkIfSet(NameRules::dnsSubdomain);
    spec.at("volumeMode").oneOf("Block", "Filesystem");
  }
}
