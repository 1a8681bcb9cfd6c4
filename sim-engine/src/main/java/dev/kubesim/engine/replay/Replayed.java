package dev.kubesim.engine.replay;

import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;

/** What came of running a saved failure again. */
public record Replayed(Replay replay, ScenarioResult result) {
  /** Whether the run was the saved one, event for event. */
  public boolean isIdentical() {
    return result.verdict() instanceof Verdict.Violated && result.traceDigest().equals(replay.traceDigest());
  }

  /** Whether the saved plan itself failed, and not only one around it. */
  public boolean savedPlanFailed() {
    return result.failures().stream().anyMatch(group -> group.run() == 1);
  }

  /** The plan that failed, or else the saved one. */
  public Plan plan() {
    return result.failures().isEmpty() ? replay.plan() : result.failures().getFirst().failure().plan();
  }

  /** How this compares with what was saved, in a sentence or two. */
  public String account() {
    return comparison() + (replay.standInsFor().isPresent()
        ? " The secret values that the file withholds were not found, so stand-ins were used; the failure showed with"
            + " those too when it was saved."
        : "");
  }

  private String comparison() {
    if (isIdentical()) {
      return "The trace is identical to the saved one.";
    }
    String differs = "The trace differs from the saved one, which broke \"" + replay.check()
        + "\": the operator or kubesim has changed. ";
    int around = Math.max(0, result.searchCoverage().runs() - 1);
    String searched = "kubesim searched " + around + (around == 1 ? " plan" : " plans") + " around the saved one";
    if (result.failures().isEmpty()) {
      return differs + (around == 0
          ? "No other plan was tried, so this does not show that the bug has gone."
          : searched + (result.verdict() instanceof Verdict.Held
              ? ", and all held."
              : ", and cannot tell whether the bug has gone."));
    }
    FailureGroup found = result.failures().getFirst();
    String outcome = found.failure().check().equals(replay.check())
        ? "the bug is still there."
        : "\"" + found.failure().check() + "\" broke.";
    return differs + (savedPlanFailed() ? "With the saved plan, " : searched + ", and ") + outcome;
  }
}
