package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import java.util.stream.Stream;

/** Checks the parts of a Job that decide when it, or one of its indexes, has failed or succeeded. */
final class JobPolicyRules {
  private static final int MOST_INDEXED_PARALLELISM = 100_000;

  private JobPolicyRules() {}

  static void validate(ValidatedField spec) {
    String mode = spec.at("completionMode").text();
    if (mode.equals("Indexed")) {
      indexed(spec);
    } else if (mode.matches("|NonIndexed")) {
      Stream.of("backoffLimitPerIndex", "maxFailedIndexes").filter(spec::has)
          .forEach(name -> spec.at(name).invalid("requires indexed completion mode"));
    }
    if (spec.has("maxFailedIndexes") && !spec.has("backoffLimitPerIndex")) {
      spec.at("backoffLimitPerIndex").required("when maxFailedIndexes is specified");
    }
    ValidatedField success = spec.at("successPolicy");
    if (success.isPresent() && !mode.equals("Indexed")) {
      success.invalid("requires indexed completion mode");
    } else if (success.isPresent() && success.at("rules").require()) {
      success.at("rules").items().forEach(rule -> success(rule, spec.at("completions").integer()));
    }
    spec.at("podFailurePolicy").at("rules").items().forEach(rule -> failure(rule, spec));
  }

  private static void indexed(ValidatedField spec) {
    if (!spec.has("completions")) {
      spec.at("completions").required("when completion mode is Indexed");
    } else if (spec.has("maxFailedIndexes")
        && spec.at("maxFailedIndexes").integer() > spec.at("completions").integer()) {
      spec.at("maxFailedIndexes").invalid("must be less than or equal to completions");
    }
    spec.at("parallelism").between(0, MOST_INDEXED_PARALLELISM);
  }

  private static void success(ValidatedField rule, long completions) {
    if (rule.isEmpty()) {
      rule.required("at least one of succeededCount or succeededIndexes must be specified");
    }
    ValidatedField indexes = rule.at("succeededIndexes");
    long most = indexes.isPresent() ? count(indexes.text(), completions) : completions;
    if (indexes.isPresent() && most == 0) {
      indexes.invalid("must be increasing intervals of indexes below completions");
    }
    if (rule.has("succeededCount")) {
      rule.at("succeededCount").between(0, most);
    }
  }

  /** How many indexes text such as {@code 0,2-4} names, or zero if it is malformed. */
  private static long count(String intervals, long completions) {
    long count = 0;
    long previous = -1;
    for (String interval : intervals.split(",", -1)) {
      if (!interval.matches("[0-9]{1,9}(-[0-9]{1,9})?")) {
        return 0;
      }
      long first = Long.parseLong(interval.replaceFirst("-.*", ""));
      long last = Long.parseLong(interval.replaceFirst(".*-", ""));
      if (first <= previous || last < first || last >= completions) {
        return 0;
      }
      count += last - first + 1;
      previous = last;
    }
    return count;
  }

  private static void failure(ValidatedField rule, ValidatedField spec) {
    ValidatedField action = rule.at("action");
    action.requireOneOf("Count", "FailIndex", "FailJob", "Ignore");
    if (action.text().equals("FailIndex") && !spec.has("backoffLimitPerIndex")) {
      action.invalid("requires the backoffLimitPerIndex to be set");
    }
    if (rule.has("onExitCodes") == rule.has("onPodConditions")) {
      rule.invalid("specifying exactly one of OnExitCodes and OnPodConditions is required");
    }
    for (ValidatedField condition : rule.at("onPodConditions").items()) {
      condition.at("type").check(NameRules::qualifiedName);
      condition.at("status").oneOf("False", "True", "Unknown");
    }
    if (rule.has("onExitCodes")) {
      exitCodes(rule.at("onExitCodes"), spec.at("template").at("spec"));
    }
  }

  private static void exitCodes(ValidatedField codes, ValidatedField pod) {
    codes.at("operator").requireOneOf("In", "NotIn");
    ValidatedField name = codes.at("containerName");
    if (name.isPresent() && Stream.of("containers", "initContainers").flatMap(list -> pod.at(list).items().stream())
        .noneMatch(container -> container.at("name").text().equals(name.text()))) {
      name.invalid("must be one of the container or initContainer names in the pod template");
    }
    ValidatedField values = codes.at("values");
    if (values.isEmpty()) {
      values.invalid("at least one value is required");
    }
    long previous = Long.MIN_VALUE;
    for (ValidatedField value : values.items()) {
      if (value.integer() == 0 && codes.at("operator").text().equals("In")) {
        value.invalid("must not be 0 for the In operator");
      }
      if (value.integer() == previous) {
        value.duplicate();
      } else if (value.integer() < previous) {
        values.invalid("must be ordered");
      }
      previous = value.integer();
    }
  }
}
