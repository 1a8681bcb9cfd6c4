package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.PodRule;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one container behaves, with every default worked out.
 *
 * @param runTime null if it runs until it is stopped
 */
record Behaviour(PodRule rule, @Nullable Duration runTime, boolean restarts) {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final List<PodRule> BY_TAG =
      List.of(PodRule.forImage("*:fail").withExitCode(1).withNeverReady(true).withRunTime(SECOND),
          PodRule.forImage("*:unready").withNeverReady(true), PodRule.forImage("*:missing").withImageMissing(true));
  private static final PodRule ORDINARY_INIT = PodRule.ANY.withRunTime(Duration.ZERO);

  static Behaviour of(List<PodRule> rules, JsonObject pod, JsonObject container, boolean init) {
    String image = container.text("image");
    boolean runsOnce = init && !isSidecar(container);
    PodRule rule = firstOf(rules, pod, image, init).or(() -> firstOf(BY_TAG, pod, image, init))
        .orElse(runsOnce ? ORDINARY_INIT : PodRule.ANY);
    String policy = (container.has("restartPolicy") ? container : pod.object("spec")).text("restartPolicy");
    boolean service = policy.equals("Always") && !runsOnce;
    Duration runTime = rule.runTime();
    if (runTime == null && (rule.exitCode() != 0 || (!service && !rule.neverReady()))) {
      runTime = SECOND;
    }
    return new Behaviour(rule, runTime, service || (rule.exitCode() != 0 && !policy.equals("Never")));
  }

  private static Optional<PodRule> firstOf(List<PodRule> rules, JsonObject pod, String image, boolean init) {
    for (PodRule rule : rules) {
      if (!(init && rule.image().isEmpty()) && rule.matches(pod, image) && !rule.onlyAnswers()) {
        return Optional.of(rule);
      }
    }
    return Optional.empty();
  }

  static boolean isSidecar(JsonObject initContainer) {
    return initContainer.text("restartPolicy").equals("Always");
  }

  boolean isByTag() {
    return BY_TAG.contains(rule);
  }

  /** Whether each run is over before a kubelet, which looks once a second, would see it. */
  boolean crashesAtOnce() {
    return restarts && runTime != null && runTime.compareTo(SECOND) <= 0;
  }
}
