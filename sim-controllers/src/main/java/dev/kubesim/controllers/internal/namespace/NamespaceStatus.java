package dev.kubesim.controllers.internal.namespace;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.Located;
import dev.kubesim.controllers.kit.Conditions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The conditions that say what a terminating Namespace is waiting for. */
final class NamespaceStatus {
  private static final String CONTENT = "NamespaceContentRemaining";
  private static final String FINALIZERS = "NamespaceFinalizersRemaining";

  /** A pass that fails is tried again, and writes no status. */
  private static final List<JsonObject> NO_FAILURES = List.of(
      Conditions.of("NamespaceDeletionDiscoveryFailure", false, "ResourcesDiscovered",
          "All resources successfully discovered"),
      Conditions.of("NamespaceDeletionGroupVersionParsingFailure", false, "ParsedGroupVersions",
          "All legacy kube types successfully parsed"),
      Conditions.of("NamespaceDeletionContentFailure", false, "ContentDeleted",
          "All content successfully deleted, may be waiting on finalization"));

  private NamespaceStatus() {}

  static JsonObject of(JsonObject status, List<Located> remaining, String now) {
    Map<String, Integer> perResource = new TreeMap<>();
    Map<String, Integer> perFinalizer = new TreeMap<>();
    for (Located item : remaining) {
      perResource.merge(item.type().plural() + "." + item.type().group(), 1, Integer::sum);
      Metadata.finalizers(item.object()).forEach(name -> perFinalizer.merge(name, 1, Integer::sum));
    }
    JsonObject content = perResource.isEmpty()
        ? Conditions.of(CONTENT, false, "ContentRemoved", "All content successfully removed")
        : Conditions.of(CONTENT, true, "SomeResourcesRemain",
            "Some resources are remaining: " + tally(perResource, " has "));
    JsonObject finalizers = perFinalizer.isEmpty()
        ? Conditions.of(FINALIZERS, false, "ContentHasNoFinalizers", "All content-preserving finalizers finished")
        : Conditions.of(FINALIZERS, true, "SomeFinalizersRemain",
            "Some content in the namespace has finalizers remaining: " + tally(perFinalizer, " in "));
    JsonObject result = status;
    for (JsonObject condition : NO_FAILURES) {
      result = Conditions.set(result, condition, now);
    }
    return Conditions.set(Conditions.set(result, content, now), finalizers, now);
  }

  private static String tally(Map<String, Integer> counts, String verb) {
    return counts.entrySet().stream().map(entry -> entry.getKey() + verb + entry.getValue() + " resource instances")
        .collect(Collectors.joining(", "));
  }
}
