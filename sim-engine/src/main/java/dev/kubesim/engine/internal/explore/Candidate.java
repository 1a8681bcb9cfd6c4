package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.Json;

/** A value to try in a field. */
record Candidate(Json value, Sense sense) {
  /** How sure it is that a user could mean a value. */
  enum Sense {
    /** The operator has to serve it, or say why not. */
    MEANINGFUL,
    /** It is made up, and may break a rule that the CRD does not state. */
    DOUBTFUL,
    /** Its Pods never become ready. */
    HARMFUL;

    Sense and(Sense other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  static Candidate meaningful(Json value) {
    return new Candidate(value, Sense.MEANINGFUL);
  }

  static Candidate meaningful(String text) {
    return meaningful(Json.of(text));
  }

  static Candidate doubtful(String text) {
    return new Candidate(Json.of(text), Sense.DOUBTFUL);
  }
}
