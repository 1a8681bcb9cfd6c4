package dev.kubesim.engine.result;

import java.io.Serializable;

/** The judgement of one run, or of a search. */
public sealed interface Verdict extends Serializable {
  /** Every check held. */
  record Held() implements Verdict {}

  /** A check was certainly broken. */
  record Violated(Failure failure) implements Verdict {}

  /**
   * Nothing was proved either way.
   *
   * @param details more lines, such as a stack; may be empty
   */
  record Inconclusive(String reason, String details) implements Verdict {}
}
