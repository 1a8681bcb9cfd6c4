package dev.kubesim.controllers;

import dev.kubesim.apiserver.ExecResult;
import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How some containers behave. For each container the first rule that matches decides everything. A rule that names no
 * image leaves init containers alone.
 *
 * <pre>{@code
 * PodRule.forImage("shop:*").withReadyAfter(Duration.ofSeconds(20));
 * PodRule.forSelector("app=migrate").withRunTime(Duration.ofMinutes(2)).withExitCode(3);
 * }</pre>
 *
 * @param image the whole image name, in which {@code *} stands for any text; empty for any image
 * @param selector what the Pod's labels must match
 * @param startup from when the container may start until it runs; null for a seeded 50 ms to 1 s
 * @param readyAfter from when it runs until it is ready
 * @param runTime from when it runs until it exits. If null, it runs for a second if its exit code is not 0, or if it is
 *     expected to end and is not {@code neverReady}; any other runs until it is stopped
 * @param shutdown how long it takes to stop, within the grace period; null for a seeded 50 ms to 1 s
 * @param answers to {@code exec} and {@code log}. A rule that has nothing else leaves the rest to later rules
 */
public record PodRule(String image, LabelSelector selector, @Nullable Duration startup, Duration readyAfter,
    boolean neverReady, boolean imageMissing, @Nullable Duration runTime, int exitCode, @Nullable Duration shutdown,
    PodAnswers answers) {

  private static final Duration LONGEST = Duration.ofDays(3650);

  /** Matches every container, and says nothing unusual of it. */
  public static final PodRule ANY =
      new PodRule("", LabelSelector.parse(""), null, Duration.ZERO, false, false, null, 0, null);

  /** Refuses a duration that is negative or over ten years, and an exit code outside 0 to 255. */
  public PodRule {
    check("startup", startup);
    check("readyAfter", readyAfter);
    check("runTime", runTime);
    check("shutdown", shutdown);
    if (exitCode < 0 || exitCode > 255) {
      throw new IllegalArgumentException("exitCode must be from 0 to 255, not " + exitCode);
    }
  }

  /** A rule that answers nothing. */
  public PodRule(String image, LabelSelector selector, @Nullable Duration startup, Duration readyAfter,
      boolean neverReady, boolean imageMissing, @Nullable Duration runTime, int exitCode, @Nullable Duration shutdown) {
    this(image, selector, startup, readyAfter, neverReady, imageMissing, runTime, exitCode, shutdown, PodAnswers.NONE);
  }

  /** A rule for the containers whose whole image name matches, where {@code *} is any text. */
  public static PodRule forImage(String pattern) {
    return ANY.withImage(pattern);
  }

  /** Takes a selector as kubectl does, such as {@code app=shop,tier!=db}. */
  public static PodRule forSelector(String selector) {
    return ANY.withSelector(selector);
  }

  /** A copy for the containers whose whole image name matches, where {@code *} is any text. */
  public PodRule withImage(String pattern) {
    return new PodRule(pattern, selector, startup, readyAfter, neverReady, imageMissing, runTime, exitCode, shutdown,
        answers);
  }

  /** A copy for the Pods whose labels match a selector, written as for kubectl. */
  public PodRule withSelector(String text) {
    return new PodRule(image, LabelSelector.parse(text), startup, readyAfter, neverReady, imageMissing, runTime,
        exitCode, shutdown, answers);
  }

  /** A copy whose containers take this long to be running. */
  public PodRule withStartup(Duration time) {
    return new PodRule(image, selector, time, readyAfter, neverReady, imageMissing, runTime, exitCode, shutdown,
        answers);
  }

  /** A copy whose containers are ready this long after they are running. */
  public PodRule withReadyAfter(Duration time) {
    return new PodRule(image, selector, startup, time, neverReady, imageMissing, runTime, exitCode, shutdown, answers);
  }

  /** A copy whose containers, if {@code never} is true, run but are never ready. */
  public PodRule withNeverReady(boolean never) {
    return new PodRule(image, selector, startup, readyAfter, never, imageMissing, runTime, exitCode, shutdown, answers);
  }

  /** A copy whose containers, if {@code missing} is true, never start because their image cannot be pulled. */
  public PodRule withImageMissing(boolean missing) {
    return new PodRule(image, selector, startup, readyAfter, neverReady, missing, runTime, exitCode, shutdown, answers);
  }

  /** A copy whose containers exit after they have run for this long. */
  public PodRule withRunTime(Duration time) {
    return new PodRule(image, selector, startup, readyAfter, neverReady, imageMissing, time, exitCode, shutdown,
        answers);
  }

  /** A copy whose containers exit with this code. */
  public PodRule withExitCode(int code) {
    return new PodRule(image, selector, startup, readyAfter, neverReady, imageMissing, runTime, code, shutdown,
        answers);
  }

  /** A copy whose containers take this long to stop. */
  public PodRule withShutdown(Duration time) {
    return new PodRule(image, selector, startup, readyAfter, neverReady, imageMissing, runTime, exitCode, time,
        answers);
  }

  /** A copy with these answers to commands and to reads of the log, in place of all earlier ones. */
  public PodRule withAnswers(PodAnswers given) {
    return new PodRule(image, selector, startup, readyAfter, neverReady, imageMissing, runTime, exitCode, shutdown,
        given);
  }

  /** Adds the answer to the commands that fit {@code pattern}, in which {@code *} stands for any text. */
  public PodRule withExec(String pattern, String stdout, int status) {
    PodAnswers.Command command = new PodAnswers.Command(pattern, new ExecResult(stdout, "", status));
    return withAnswers(new PodAnswers(Stream.concat(answers.commands().stream(), Stream.of(command)).toList(),
        answers.log(), answers.handler()));
  }

  /** A copy whose containers have this text as their log. */
  public PodRule withLog(String text) {
    return withAnswers(new PodAnswers(answers.commands(), Optional.of(text), answers.handler()));
  }

  /** A copy in which an object of this class, one for each container, takes the commands that have no answer. */
  public PodRule withHandler(Class<? extends ToolProvider> handler) {
    return withAnswers(new PodAnswers(answers.commands(), answers.log(), Optional.of(handler.getName())));
  }

  /** Whether it has answers, and says nothing else of its containers. */
  public boolean onlyAnswers() {
    return !answers.equals(PodAnswers.NONE) && startup == null && readyAfter.isZero() && !neverReady && !imageMissing
        && runTime == null && exitCode == 0 && shutdown == null;
  }

  /** Whether this rule is about a container of {@code pod} that has the image {@code containerImage}. */
  public boolean matches(JsonObject pod, String containerImage) {
    return (image.isEmpty() || fits(image, containerImage)) && selector.matches(Metadata.labels(pod));
  }

  static boolean fits(String pattern, String name) {
    if (pattern.lastIndexOf('*') == 0) {
      return name.endsWith(pattern.substring(1));
    }
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1 || !name.startsWith(parts[0])) {
      return pattern.equals(name);
    }
    int from = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int found = name.indexOf(parts[i], from);
      if (found < 0) {
        return false;
      }
      from = found + parts[i].length();
    }
    return name.substring(from).endsWith(parts[parts.length - 1]);
  }

  private static void check(String name, @Nullable Duration time) {
    if (time != null && (time.isNegative() || time.compareTo(LONGEST) > 0)) {
      throw new IllegalArgumentException(name + " must be from zero to ten years, not " + time);
    }
  }
}
