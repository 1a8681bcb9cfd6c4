package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Pattern;

/**
 * One of the scenario's own objects, and how the controllers have fared with it since the last step.
 *
 * @param error why its last reconcile failed; empty if it did not
 * @param refusal a write for it that the server found invalid, and that was never made good; or empty
 * @param told whether a controller has put that error in its status, or has warned of something in an Event
 * @param intruder another resource whose reconcile deleted a child of this one, in words; or empty
 */
public record ResourceState(ResourceId id, JsonObject object, boolean reconciled, String error, String refusal,
    boolean told, String intruder) {
  static final Pattern COMPLAINT = Pattern.compile("(?i)error|exception|fail|invalid|cannot|can't|could not|unable"
      + "|not ?(supported|allowed|found|free|valid)|unsupported|immutable|refus|reject|denied|forbid|wait|block"
      + "|degrad|warn|ignor|conflict|missing|already|stalled|paus|suspend|must ");
  private static final Pattern HEALTH = Pattern.compile("(?i).*\\[\\w*(ready|available|valid|accepted|synced|ok)].*");
  private static final Pattern FINISHED = Pattern.compile("(?i)completed?|succeeded|finished|done");

  SortedMap<String, String> status() {
    return FlatFields.of("status", object);
  }

  /** The fields of its status that say that something is amiss, with their values. */
  SortedMap<String, String> complaints() {
    SortedMap<String, String> complaints = status();
    complaints.entrySet().removeIf(field -> !complains(field.getKey(), field.getValue()));
    return complaints;
  }

  private static boolean complains(String path, String value) {
    if (path.endsWith("].status")) {
      return value.equals("False") ? HEALTH.matcher(path).matches() : COMPLAINT.matcher(path).find();
    }
    boolean namedAsOne = FlatFields.shape(path).matches("(?i).*(error|failure|problem|warning)\\w*");
    return !path.endsWith("].type")
        && (COMPLAINT.matcher(value).find() || (namedAsOne && !value.matches("|0|false")));
  }

  public boolean isFailing() {
    return !error.isEmpty() || !refusal.isEmpty();
  }

  /** Whether its status says that it is a task, and is over. Such a resource may rightly ignore all that follows. */
  boolean hasFinished() {
    for (Map.Entry<String, String> field : status().entrySet()) {
      String path = field.getKey();
      String condition = path.replaceFirst(".*\\[(\\w+)]\\.status", "$1");
      if (path.matches("\\.status\\.(phase|state|status)")
          ? FINISHED.matcher(field.getValue()).matches()
          : field.getValue().equalsIgnoreCase("true")
              && FINISHED.matcher(condition.replace(".status.", "")).matches()) {
        return true;
      }
    }
    return false;
  }
}
