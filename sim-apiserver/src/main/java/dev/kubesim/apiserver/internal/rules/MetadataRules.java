package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** What holds for the metadata of every object. */
public final class MetadataRules {
  private static final int MOST_ANNOTATION_BYTES = 256 * 1024;
  private static final List<String> STANDARD_FINALIZERS = List.of("kubernetes", "orphan", "foregroundDeletion");

  private MetadataRules() {}

  public static void validate(ValidatedField metadata, Function<String, List<String>> names) {
    if (metadata.isUpdate()) {
      update(metadata);
    } else {
      name(metadata, names);
    }
    metadata.at("generateName").checkIfSet(prefix -> names.apply(withoutFinalDash(prefix)));
    metadata.at("generation").nonNegative();
    labelsAndAnnotations(metadata);
    owners(metadata.at("ownerReferences"));
    ValidatedField finalizers = metadata.at("finalizers");
    List<String> all = metadata.object().array("finalizers").texts();
    all.forEach(finalizer -> finalizers.holding(finalizer).check(NameRules::qualifiedName));
    if (all.contains("orphan") && all.contains("foregroundDeletion")) {
      finalizers.invalid("finalizer orphan and foregroundDeletion cannot be both set");
    }
  }

  /** A prefix may end in a dash, since a suffix will follow. The real server masks the character before it too. */
  private static String withoutFinalDash(String prefix) {
    return prefix.length() > 1 && prefix.endsWith("-") ? prefix.substring(0, prefix.length() - 2) + "a" : prefix;
  }

  private static void name(ValidatedField metadata, Function<String, List<String>> names) {
    if (metadata.at("name").isEmpty()) {
      metadata.at("name").required("name or generateName is required");
    } else {
      metadata.at("name").check(names);
    }
  }

  private static void update(ValidatedField metadata) {
    for (String name : List.of("name", "uid", "deletionTimestamp", "deletionGracePeriodSeconds")) {
      metadata.at(name).immutable();
    }
    if (metadata.oldObject().has("deletionTimestamp")) {
      List<String> added = metadata.object().array("finalizers").texts();
      added.removeAll(new HashSet<>(metadata.oldObject().array("finalizers").texts()));
      if (!added.isEmpty()) {
        metadata.at("finalizers").forbidden(
            "no new finalizers can be added if the object is being deleted, found new finalizers "
                + JsonArray.ofTexts(added));
      }
    }
  }

  public static void labelsAndAnnotations(ValidatedField metadata) {
    labels(metadata.at("labels"));
    ValidatedField annotations = metadata.at("annotations");
    if (annotations.isChanged()) {
      long size = 0;
      for (String key : annotations.object().names()) {
        annotations.holding(key).check(name -> NameRules.qualifiedName(name.toLowerCase(Locale.ROOT)));
        size += key.length() + annotations.object().text(key).getBytes(StandardCharsets.UTF_8).length;
      }
      if (size > MOST_ANNOTATION_BYTES) {
        annotations.tooLong(MOST_ANNOTATION_BYTES);
      }
    }
  }

  static void labels(ValidatedField labels) {
    if (labels.isChanged()) {
      for (String key : labels.object().names()) {
        labels.holding(key).check(NameRules::qualifiedName);
        labels.holding(labels.object().text(key)).check(NameRules::labelValue);
      }
    }
  }

  /** Says whether the selector is well formed. */
  public static boolean selector(ValidatedField selector) {
    int known = selector.causes().size();
    labels(selector.at("matchLabels"));
    selector.at("matchExpressions").items().forEach(MetadataRules::requirement);
    return selector.causes().size() == known;
  }

  static void requirement(ValidatedField expression) {
    ValidatedField values = expression.at("values");
    switch (expression.at("operator").text()) {
      case "In", "NotIn" -> {
        if (values.isEmpty()) {
          values.required("must be specified when `operator` is 'In' or 'NotIn'");
        }
      }
      case "Exists", "DoesNotExist" -> {
        if (!values.isEmpty()) {
          values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
        }
      }
      default -> expression.at("operator").invalid("not a valid selector operator");
    }
    expression.at("key").check(NameRules::qualifiedName);
    values.items().forEach(value -> value.check(NameRules::labelValue));
  }

  private static void owners(ValidatedField references) {
    String controller = "";
    for (ValidatedField item : references.items()) {
      JsonObject owner = item.object();
      String apiVersion = owner.text("apiVersion");
      if (apiVersion.isEmpty() || apiVersion.endsWith("/") || apiVersion.indexOf('/') != apiVersion.lastIndexOf('/')) {
        references.at("apiVersion").holding(apiVersion).invalid("version must not be empty");
      }
      for (String field : List.of("kind", "name", "uid")) {
        if (owner.text(field).isEmpty()) {
          references.at(field).holding("").invalid("must not be empty");
        }
      }
      if (apiVersion.equals("v1") && owner.text("kind").equals("Event")) {
        references.holding(owner).invalid("/v1, Kind=Event is disallowed from being an owner");
      }
      String described = owner.text("kind") + "/" + owner.text("name");
      if (owner.flag("controller") && !controller.isEmpty()) {
        references.invalid("Only one reference can have Controller set to true. Found \"true\" in references for "
            + controller + " and " + described);
      } else if (owner.flag("controller")) {
        controller = described;
      }
    }
  }

  /** The new finalizers that have no domain and are not among the standard ones. */
  public static List<ValidatedField> unqualifiedFinalizers(ValidatedField finalizers) {
    if (finalizers.isEmpty()) {
      return List.of();
    }
    List<Json> before = finalizers.old() instanceof JsonArray old ? old.items() : List.of();
    return finalizers.items().stream().filter(item -> !item.text().contains("/")
        && !STANDARD_FINALIZERS.contains(item.text()) && !before.contains(item.value())).toList();
  }

  /** The older built-in kinds refuse such finalizers; other kinds take them. */
  public static void qualifiedFinalizers(ValidatedField finalizers) {
    unqualifiedFinalizers(finalizers)
        .forEach(item -> item.invalid("name is neither a standard finalizer name nor is it fully qualified"));
  }
}
