package dev.kubesim.cli;

import dev.kubesim.engine.result.Verdict;

/** What the command exits with, from the least grave to the one that wins when scenarios differ. */
enum ExitStatus {
  HELD(0), INCONCLUSIVE(3), VIOLATED(1), BAD_INPUT(2);

  private final int code;

  ExitStatus(int code) {
    this.code = code;
  }

  static ExitStatus of(Verdict verdict) {
    return switch (verdict) {
      case Verdict.Held _ -> HELD;
      case Verdict.Violated _ -> VIOLATED;
      case Verdict.Inconclusive _ -> INCONCLUSIVE;
    };
  }

  ExitStatus or(ExitStatus other) {
    return compareTo(other) >= 0 ? this : other;
  }

  int code() {
    return code;
  }
}
