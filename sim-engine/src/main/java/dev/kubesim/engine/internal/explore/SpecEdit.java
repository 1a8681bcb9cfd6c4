package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.MergePatches;
import java.util.Optional;

/**
 * One change of a resource's spec.
 *
 * @param field such as {@code spec.env[].name}; a map's keys are no part of it
 * @param rank 0 for the likeliest to show something
 * @param input the object that the new value names, which has to be made first
 */
record SpecEdit(JsonObject from, JsonObject to, String field, Variation.Kind kind, Candidate.Sense sense, int rank,
    Optional<JsonObject> input) {

  /** Whether it adds or removes a block or a list, or flips a switch. */
  boolean mayAddOrDropChildren() {
    return isStructural(MergePatches.between(from, to), from) || isStructural(MergePatches.between(to, from), to);
  }

  private static boolean isStructural(JsonObject patch, JsonObject old) {
    for (String name : patch.names()) {
      Json value = patch.get(name);
      if (value instanceof JsonObject inner
          ? !old.has(name) || isStructural(inner, old.object(name))
          : value instanceof Json.Bool || value instanceof JsonArray) {
        return true;
      }
    }
    return false;
  }

  SpecEdit ranked(int other, Candidate.Sense atLeast) {
    return new SpecEdit(from, to, field, kind, sense.and(atLeast), other, input);
  }
}
