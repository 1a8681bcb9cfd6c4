package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.JsonObject;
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

  SpecEdit ranked(int other, Candidate.Sense atLeast) {
    return new SpecEdit(from, to, field, kind, sense.and(atLeast), other, input);
  }
}
