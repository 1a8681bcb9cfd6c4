package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.BitSet;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets of completion indexes, which a Job writes as {@code 1,3-5}, and the index that a Pod has. */
final class Indexes {
  static final String KEY = "batch.kubernetes.io/job-completion-index";
  static final String FAILURES = "batch.kubernetes.io/job-index-failure-count";
  static final String IGNORED_FAILURES = "batch.kubernetes.io/job-index-ignored-failure-count";

  private static final Pattern RANGE = Pattern.compile("([0-9]{1,7})(?:-([0-9]{1,7}))?");

  private Indexes() {}

  /** Leaves out what is malformed, or not below {@code completions}. */
  static BitSet parse(String text, long completions) {
    BitSet indexes = new BitSet();
    for (String part : text.split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (range.matches()) {
        int first = Integer.parseInt(range.group(1));
        long end = Math.min(completions, (range.group(2) == null ? first : Long.parseLong(range.group(2))) + 1);
        indexes.set(first, (int) Math.max(first, end));
      }
    }
    return indexes;
  }

  static String format(BitSet indexes) {
    StringJoiner text = new StringJoiner(",");
    for (int first = indexes.nextSetBit(0); first >= 0; first = indexes.nextSetBit(indexes.nextClearBit(first))) {
      int last = indexes.nextClearBit(first) - 1;
      text.add(first == last ? String.valueOf(first) : first + (last == first + 1 ? "," : "-") + last);
    }
    return text.toString();
  }

  /** Negative if the Pod has no index that {@code job} wants. */
  static int of(JsonObject job, JsonObject pod) {
    int index = number(pod, KEY, -1);
    return index < job.object("spec").integer("completions", 0) ? index : -1;
  }

  /** How many Pods of the same index failed before this one, ignored failures included. */
  static int earlierAttempts(JsonObject pod) {
    return number(pod, FAILURES, 0) + number(pod, IGNORED_FAILURES, 0);
  }

  static int number(JsonObject pod, String annotation, int otherwise) {
    Matcher range = RANGE.matcher(WorkloadSpecs.annotations(pod).text(annotation));
    return range.matches() && range.group(2) == null ? Integer.parseInt(range.group(1)) : otherwise;
  }
}
