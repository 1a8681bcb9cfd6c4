package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;

/** A patch, of one of the types that {@code kubectl patch} takes. */
public sealed interface PatchBody {
  Json patch();

  /** A JSON merge patch, in which a list replaces the whole list. */
  record Merge(JsonObject patch) implements PatchBody {}

  /** A strategic merge patch, which only built-in kinds take. */
  record Strategic(JsonObject patch) implements PatchBody {}

  /** A JSON patch. Its key in a scenario file is {@code json}. */
  record Operations(JsonArray patch) implements PatchBody {}
}
