package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Objects;

/** One entry of {@code managedFields}. */
record ManagerEntry(String name, boolean applied, String apiVersion, String subresource, String time, FieldSet fields) {
  static final Comparator<ManagerEntry> ORDER = Comparator.comparing((ManagerEntry manager) -> !manager.applied)
      .thenComparing(ManagerEntry::time).thenComparing(ManagerEntry::name).thenComparing(ManagerEntry::apiVersion)
      .thenComparing(ManagerEntry::subresource);
  private static final Recent<Written> WRITTEN = new Recent<>(512);

  private record Written(ManagerEntry entry, JsonObject json) {}

  static ManagerEntry of(JsonObject entry) {
    JsonObject fields = entry.object("fieldsV1");
    return new ManagerEntry(entry.text("manager"), entry.text("operation").equals("Apply"), entry.text("apiVersion"),
        entry.text("subresource"), entry.text("time"), fields.isEmpty() ? FieldSet.NONE : new FieldSet(fields));
  }

  /** Whether an entry that a client wrote can be read. */
  static boolean isWellFormed(JsonObject entry) {
    return (entry.text("operation").equals("Apply") || entry.text("operation").equals("Update"))
        && !entry.text("apiVersion").isEmpty() && entry.text("fieldsType").equals("FieldsV1")
        && isTree(entry.object("fieldsV1"));
  }

  private static boolean isTree(JsonObject tree) {
    return tree.names().stream().allMatch(step -> isStep(step) && tree.get(step) instanceof JsonObject c && isTree(c));
  }

  private static boolean isStep(String step) {
    try {
      return step.equals(".") || step.startsWith("f:") || step.startsWith("i:") || step.startsWith("v:")
          || (step.startsWith("k:")
              && Json.parse(step.substring(2).getBytes(StandardCharsets.UTF_8)) instanceof JsonObject);
    } catch (MalformedJsonException notAKey) {
      return false;
    }
  }

  /** An applier is one manager in every version; an updater is a different one in each. */
  boolean isSame(ManagerEntry other) {
    return name.equals(other.name) && applied == other.applied && subresource.equals(other.subresource)
        && (applied || apiVersion.equals(other.apiVersion));
  }

  ManagerEntry with(FieldSet newFields) {
    return new ManagerEntry(name, applied, apiVersion, subresource, time, newFields);
  }

  ManagerEntry at(String newTime) {
    return new ManagerEntry(name, applied, apiVersion, subresource, newTime, fields);
  }

  ManagerEntry in(String newVersion) {
    return new ManagerEntry(name, applied, newVersion, subresource, time, fields);
  }

  String describe() {
    return Json.of(name) + (subresource.isEmpty() ? "" : " with subresource " + Json.of(subresource))
        + (applied ? "" : " using " + apiVersion);
  }

  /** The objects that a manager writes within a second share one. */
  @SuppressWarnings("ReferenceEquality") // Equal trees that a client sent may differ in their order.
  JsonObject toJson() {
    int hash = 31 * (31 * name.hashCode() + time.hashCode()) + fields.hashCode();
    Written known = WRITTEN.candidate(hash);
    if (known == null || known.entry().fields.tree() != fields.tree() || !isSame(known.entry())
        || !time.equals(known.entry().time) || !apiVersion.equals(known.entry().apiVersion)) {
      known = WRITTEN.keep(hash, new Written(this, build()));
    }
    return known.json();
  }

  private JsonObject build() {
    return JsonObject.builder().putUnlessEmpty("manager", name).put("operation", applied ? "Apply" : "Update")
        .put("apiVersion", apiVersion).putUnlessEmpty("time", time).put("fieldsType", "FieldsV1")
        .put("fieldsV1", Objects.requireNonNullElse(fields.tree(), JsonObject.EMPTY))
        .putUnlessEmpty("subresource", subresource).build();
  }
}
