package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Decides whether a CRD may have the names that it asks for, and so whether it is established. */
public final class DefinitionStatus {
  private DefinitionStatus() {}

  public static JsonObject judge(JsonObject definition, Collection<JsonObject> all, String now) {
    JsonObject wanted = definition.object("spec").object("names");
    JsonObject accepted = StatusConditions.of("NamesAccepted", true, "NoConflicts", "no conflicts found");
    JsonObject names = wanted;
    for (JsonObject other : all) {
      if (other.object("spec").text("group").equals(definition.object("spec").text("group"))
          && !Metadata.name(other).equals(Metadata.name(definition))) {
        JsonObject theirs = other.object("status").object("acceptedNames");
        for (String field : List.of("plural", "singular", "shortNames", "kind", "listKind")) {
          List<String> clashes = new ArrayList<>(values(wanted, List.of(field)));
          clashes.retainAll(values(theirs,
              field.endsWith("ind") ? List.of("kind", "listKind") : List.of("plural", "singular", "shortNames")));
          if (!clashes.isEmpty()) {
            accepted = StatusConditions.of("NamesAccepted", false,
                Character.toUpperCase(field.charAt(0)) + field.substring(1) + "Conflict",
                Json.of(clashes.get(0)) + " is already in use");
            names = names.withOptional(field, definition.at("status", "acceptedNames", field));
          }
        }
      }
    }
    JsonObject judged = StatusConditions.set(definition.withPath(names, "status", "acceptedNames"), accepted, now);
    if (StatusConditions.isTrue(judged, "Established")) {
      return judged;
    }
    return StatusConditions.set(judged, StatusConditions.isTrue(judged, "NamesAccepted")
        ? StatusConditions.of("Established", true, "InitialNamesAccepted", "the initial names have been accepted")
        : StatusConditions.of("Established", false, "NotAccepted", "not all names are accepted"), now);
  }

  private static List<String> values(JsonObject names, List<String> fields) {
    return fields.stream()
        .flatMap(field -> Stream.concat(Stream.of(names.text(field)), names.array(field).texts().stream()))
        .filter(name -> !name.isEmpty()).toList();
  }
}
