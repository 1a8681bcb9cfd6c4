package dev.kubesim.engine.result;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Plan;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A broken check, and how it came about.
 *
 * @param details more lines, such as the stacks of a deadlock; may be empty
 * @param story the steps that mattered
 * @param recording every step
 * @param plan what reproduces it
 * @param plannedFaults how many faults the plan had before it was shrunk
 * @param saved its scenario, as a replay file may hold it; null until a search has made that
 */
public record Failure(String check, String expected, String found, String details, List<Line> story,
    @Nullable Staleness staleness, @Nullable Hint hint, Recording recording, Plan plan, int plannedFaults,
    String traceDigest, @Nullable SavedScenario saved) implements Serializable {

  /**
   * One step of a run.
   *
   * @param note a resourceVersion or a remark; may be empty
   */
  public record Line(Duration time, String who, String what, String note) implements Serializable {
    /** All on one line. */
    public String text() {
      return String.join("  ", Phrases.seconds(time), who, what, note).strip();
    }
  }

  /** What a controller's cache held of a kind, beside what the API server did at that moment. */
  public record Staleness(String kind, Duration time, View cache, View server) implements Serializable {}

  /** The objects of one kind as of a resourceVersion. */
  public record View(long resourceVersion, List<String> names) implements Serializable {}

  /** A guess at the cause, and what usually cures it. */
  public record Hint(String likelyCause, String usualFix) implements Serializable {}

  /** A copy that has neither the recording nor the saved scenario, which take most of the memory. */
  public Failure withoutRecording() {
    return new Failure(check, expected, found, details, story, staleness, hint, Recording.NONE, plan, plannedFaults,
        traceDigest, null);
  }

  /** A copy with the scenario that its replay file is to hold. */
  public Failure savedAs(SavedScenario other) {
    return new Failure(check, expected, found, details, story, staleness, hint, recording, plan, plannedFaults,
        traceDigest, other);
  }
}
