package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.internal.rules.ClientConfigRules;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Checks a CustomResourceDefinition. */
public final class DefinitionRules {
  private DefinitionRules() {}

  public static void validate(ValidatedField definition) {
    ValidatedField spec = definition.at("spec");
    ValidatedField group = spec.at("group");
    ValidatedField name = definition.at("metadata").at("name");
    if (!name.isEmpty() && !name.text().equals(spec.at("names").at("plural").text() + "." + group.text())) {
      name.invalid("must be spec.names.plural+\".\"+spec.group");
    }
    if (group.require()) {
      group.check(
          text -> text.contains(".")
              ? NameRules.dnsSubdomain(text)
              : List.of("should be a domain with at least one dot"));
    }
    ValidatedField approval = definition.at("metadata").at("annotations").key("api-approved.kubernetes.io");
    if (approval.isEmpty() && ("." + group.text()).matches(".*\\.(k8s|kubernetes)\\.io")) {
      approval.required("protected groups must have approval annotation \"api-approved.kubernetes.io\"");
    }
    if (spec.at("scope").require()) {
      spec.at("scope").oneOf("Cluster", "Namespaced");
    }
    if (spec.at("preserveUnknownFields").isTrue()) {
      spec.at("preserveUnknownFields")
          .invalid(
              "cannot set to true, set x-kubernetes-preserve-unknown-fields in the schema instead");
    }
    if (StatusConditions.isTrue(definition.oldObject(), "Established")) {
      spec.at("scope").immutable();
      spec.at("names").at("kind").immutable();
    }
    group.immutable();
    names(spec.at("names"));
    conversion(spec.at("conversion"));
    versions(spec);
    storedVersions(definition);
  }

  private static void names(ValidatedField names) {
    names.at("plural").immutable();
    for (String field : List.of("plural", "singular", "kind", "listKind")) {
      if (names.at(field).require()) {
        names.at(field)
            .check(text -> NameRules.dns1035Label(field.endsWith("ind") ? text.toLowerCase(Locale.ROOT) : text));
      }
    }
    Stream.of("shortNames", "categories").flatMap(list -> names.at(list).items().stream())
        .forEach(item -> item.check(NameRules::dns1035Label));
    if (!names.at("kind").isEmpty() && names.at("kind").text().equals(names.at("listKind").text())) {
      names.at("listKind").invalid("kind and listKind may not be the same");
    }
  }

  private static void conversion(ValidatedField conversion) {
    ValidatedField strategy = conversion.at("strategy");
    if (strategy.require()) {
      strategy.oneOf("None", "Webhook");
    }
    boolean configured = conversion.at("webhook").has("clientConfig");
    if (strategy.text().equals("Webhook") && conversion.at("webhook").at("conversionReviewVersions").isEmpty()) {
      conversion.at("conversionReviewVersions").required("");
    } else if (!strategy.text().equals("Webhook") && conversion.at("webhook").has("conversionReviewVersions")) {
      conversion.at("conversionReviewVersions").forbidden("should not be set when strategy is not set to Webhook");
    }
    if (strategy.text().equals("Webhook") && configured) {
      ClientConfigRules
          .validate(conversion.at("webhookClientConfig").holding(conversion.at("webhook").at("clientConfig").value()));
    } else if (strategy.text().equals("Webhook") && !configured) {
      conversion.at("webhookClientConfig").required("required when strategy is set to Webhook");
    } else if (!strategy.text().equals("Webhook") && configured) {
      conversion.at("webhookClientConfig").forbidden("should not be set when strategy is not set to Webhook");
    }
  }

  private static void versions(ValidatedField spec) {
    List<ValidatedField> versions = spec.at("versions").items();
    if (versions.stream().filter(version -> version.at("storage").isTrue()).count() != 1) {
      spec.at("versions").invalid("must have exactly one version marked as storage version");
    }
    if (versions.stream().map(version -> version.at("name").text()).distinct().count() != versions.size()) {
      spec.at("versions").invalid("must contain unique version names");
    }
    for (ValidatedField version : versions) {
      version.at("name").check(NameRules::dns1035Label);
      if (version.has("deprecationWarning") && !version.at("deprecated").isTrue()) {
        version.at("deprecationWarning").invalid("can only be set for deprecated versions");
      } else if (version.has("deprecationWarning") && version.at("deprecationWarning").isEmpty()) {
        version.at("deprecationWarning").invalid("must not be an empty string");
      }
      ValidatedField schema = version.at("schema").at("openAPIV3Schema");
      if (!schema.isPresent()) {
        schema.required("");
      }
    }
    versions.stream().limit(1)
        .forEach(first -> spec.at("version").holding(first.at("name").text()).checkIfSet(NameRules::dns1035Label));
    shared(spec, "schema", "validation").forEach(schema -> SchemaRules.validate(schema.at("openAPIV3Schema")));
    shared(spec, "subresources", "subresources").forEach(subresources -> scale(subresources.at("scale")));
    shared(spec, "additionalPrinterColumns", "additionalPrinterColumns")
        .forEach(columns -> columns.items().forEach(DefinitionRules::column));
    for (ValidatedField version : versions) {
      ValidatedField fields = versions.size() == 1
          ? spec.at("selectableFields").holding(version.object().get("selectableFields"))
          : version.at("selectableFields");
      Set<String> paths = new HashSet<>();
      for (ValidatedField field : fields.items()) {
        selectable(field.at("jsonPath"), version.object());
        field.at("jsonPath").unique(paths);
      }
    }
  }

  /** What all versions have in common is reported once, under the path that it had in the older API. */
  private static List<ValidatedField> shared(ValidatedField spec, String name, String oldName) {
    List<ValidatedField> each = spec.at("versions").items().stream().map(version -> version.at(name)).toList();
    boolean same = !each.isEmpty() && each.stream().allMatch(one -> Objects.equals(one.value(), each.get(0).value()));
    return same ? List.of(spec.at(oldName).holding(each.get(0).value())) : each;
  }

  private static void scale(ValidatedField scale) {
    if (scale.isPresent()) {
      for (String half : List.of("spec", "status")) {
        ValidatedField path = scale.at(half + "ReplicasPath");
        if (path.require() && !path.text().startsWith("." + half + ".")) {
          path.invalid("should be a json path under ." + half);
        }
      }
      ValidatedField selector = scale.at("labelSelectorPath");
      if (!selector.isEmpty() && !selector.text().matches("\\.(spec|status)\\..*")) {
        selector.invalid("should be a json path under either .spec or .status");
      }
    }
  }

  private static void column(ValidatedField column) {
    column.at("name").require();
    if (column.at("type").require() && !column.at("type").text().matches("boolean|date|integer|number|string")) {
      column.at("type").invalid("must be one of boolean,date,integer,number,string");
    }
    column.at("format")
        .checkIfSet(format -> format.matches("byte|date|date-time|double|float|int32|int64|password")
            ? List.of()
            : List.of("must be one of byte,date,date-time,double,float,int32,int64,password"));
    ValidatedField path = column.at("JSONPath").holding(column.object().get("jsonPath"));
    if (path.require() && !path.text().startsWith(".")) {
      path.invalid("must be a simple json path starting with .");
    }
  }

  private static void selectable(ValidatedField path, JsonObject version) {
    JsonObject schema = version.object("schema").object("openAPIV3Schema");
    for (String step : CustomResources.path(path.text())) {
      schema = schema.object("properties").object(step);
    }
    if (path.require()
        && (path.text().startsWith(".metadata") || !schema.text("type").matches("string|boolean|integer"))) {
      path.invalid("must point to a field of type string, boolean or integer, outside metadata");
    }
  }

  public static void storedVersions(ValidatedField definition) {
    ValidatedField stored = definition.at("status").at("storedVersions");
    List<JsonObject> versions = definition.at("spec").object().array("versions").objects();
    if (stored.isEmpty()) {
      stored.invalid("must have at least one stored version");
      return;
    }
    for (JsonObject version : versions) {
      if (version.flag("storage")
          && stored.items().stream().noneMatch(name -> name.text().equals(version.text("name")))) {
        stored.invalid("must have the storage version " + version.text("name"));
      }
    }
    for (ValidatedField name : stored.items()) {
      if (versions.stream().noneMatch(version -> version.text("name").equals(name.text()))) {
        name.invalid("missing from spec.versions; " + name.text() + " was previously a storage version, and must "
            + "remain in spec.versions until a storage migration removes it from status.storedVersions");
      }
    }
  }
}
