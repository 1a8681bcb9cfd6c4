package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.kit.Backoff;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Moves each container of a Pod on to where it should be by now, and notes the Events that go with that. */
final class Containers {
  static final int SIGTERM = 143;
  static final int SIGKILL = 137;

  static final String CRASH_LOOP = "CrashLoopBackOff";
  private static final String PULL_BACK_OFF = "ImagePullBackOff";
  private static final String CONFIG_ERROR = "CreateContainerConfigError";
  private static final Backoff RESTARTS = new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(5));
  /** The tag {@code fail} is for tests on the wall clock too, which should not have to wait. */
  private static final Backoff HASTY_RESTARTS = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));
  private static final Duration HEALTHY_RUN = Duration.ofMinutes(10);

  private final JsonObject pod;
  private final Moments moments;
  private final ReconcileClock agenda;
  private final Needs needs;
  private final List<Note> notes = new ArrayList<>();

  /** An Event to record once the status that it goes with is written. */
  record Note(boolean warning, String reason, String message) {}

  Containers(JsonObject pod, Moments moments, ReconcileClock agenda, Needs needs) {
    this.pod = pod;
    this.moments = moments;
    this.agenda = agenda;
    this.needs = needs;
  }

  List<Note> notes() {
    return notes;
  }

  /** The status of a container that nothing else holds back. */
  JsonObject advance(JsonObject container, JsonObject old, Behaviour behaviour) {
    JsonObject status = old;
    if (ContainerStatus.isTerminated(status)) {
      return status;
    }
    if (!status.text("image").equals(container.text("image"))) {
      if (ContainerStatus.isRunning(status)) {
        normal("Killing", "Container " + status.text("name") + " definition changed, will be restarted");
        status = ContainerStatus.retired(status, SIGTERM, agenda.stamp());
      }
      status = ContainerStatus.waiting(status, "ContainerCreating", "").with("image", container.text("image"));
    }
    if (!ContainerStatus.isRunning(status)) {
      status = start(container, status, behaviour);
    }
    return ContainerStatus.isRunning(status) ? run(status, behaviour) : status;
  }

  /** As {@link #advance}, for one that a runtime runs. Its process needs the address, so that is reported first. */
  JsonObject host(JsonObject container, JsonObject old, ContainerRuntime.Container hosted) {
    ContainerRuntime.State state = hosted.state();
    if (state.runs() == 0) {
      Optional<String> lack = needs.ofEnvironment(container);
      if (lack.isPresent()) {
        warning("Failed", "Error: " + lack.get());
        return ContainerStatus.waiting(old, CONFIG_ERROR, lack.get());
      }
      if (pod.object("status").has("podIP")
          && agenda.reached(moments.first("seen", 0, agenda.now()).plus(moments.usualStartup()))) {
        hosted.admit();
      }
    }
    return HostedStatus.of(pod, old, state, notes);
  }

  private JsonObject start(JsonObject container, JsonObject status, Behaviour behaviour) {
    boolean looping = ContainerStatus.waitingReason(status).equals(CRASH_LOOP);
    if (!agenda.reached(looping ? endOfBackOff(status, behaviour) : endOfStartup(status, behaviour))) {
      return status;
    }
    String image = "\"" + container.text("image") + "\"";
    if (behaviour.rule().imageMissing()) {
      if (!ContainerStatus.waitingReason(status).equals(PULL_BACK_OFF)) {
        normal("Pulling", "Pulling image " + image);
        warning("Failed", "Failed to pull image " + image + ": not found");
        warning("Failed", "Error: ErrImagePull");
        normal("BackOff", "Back-off pulling image " + image);
        warning("Failed", "Error: " + PULL_BACK_OFF);
      }
      return ContainerStatus.waiting(status, PULL_BACK_OFF, "Back-off pulling image " + image);
    }
    Optional<String> lack = needs.ofEnvironment(container);
    if (lack.isPresent()) {
      warning("Failed", "Error: " + lack.get());
      return ContainerStatus.waiting(status, CONFIG_ERROR, lack.get());
    }
    normal("Pulled", "Container image " + image + " already present on machine");
    normal("Created", "Created container: " + status.text("name"));
    normal("Started", "Started container " + status.text("name"));
    JsonObject running = ContainerStatus.running(status, Metadata.uid(pod), agenda.stamp());
    moment(running, "started", agenda.now());
    return looping && behaviour.crashesAtOnce() ? backOff(running, behaviour) : running;
  }

  private Instant endOfStartup(JsonObject status, Behaviour behaviour) {
    Duration startup = behaviour.rule().startup();
    if (startup != null) {
      return moment(status, "free " + status.text("image"), agenda.now()).plus(startup);
    }
    return ContainerStatus.hasRun(status)
        ? agenda.now()
        : moments.first("seen", 0, agenda.now()).plus(moments.usualStartup());
  }

  private Instant endOfBackOff(JsonObject status, Behaviour behaviour) {
    String finished = status.object("lastState").object("terminated").text("finishedAt");
    return moment(status, "exited", Timestamps.parse(finished).orElse(agenda.now())).plus(delay(status, behaviour));
  }

  private static Duration delay(JsonObject status, Behaviour behaviour) {
    int restarts = (int) Math.min(ContainerStatus.restarts(status), Short.MAX_VALUE);
    Duration runTime = behaviour.runTime();
    if (restarts == 0 || (runTime != null && runTime.compareTo(HEALTHY_RUN) >= 0)) {
      return Duration.ZERO;
    }
    return (behaviour.isByTag() ? HASTY_RESTARTS : RESTARTS).after(restarts - 1);
  }

  private JsonObject run(JsonObject status, Behaviour behaviour) {
    String startedAt = status.object("state").object("running").text("startedAt");
    Instant since = moment(status, "started", Timestamps.parse(startedAt).orElse(agenda.now()));
    PodRule rule = behaviour.rule();
    Duration runTime = behaviour.runTime();
    if (runTime == null || !agenda.reached(since.plus(runTime))) {
      return status.with("ready", !rule.neverReady() && agenda.reached(since.plus(rule.readyAfter())));
    }
    if (!behaviour.restarts()) {
      return ContainerStatus.terminated(status, rule.exitCode(), agenda.stamp());
    }
    // The first restart is immediate, and one that ends at once is seen only in the count.
    boolean again = behaviour.crashesAtOnce() && ContainerStatus.restarts(status) == 0;
    return backOff(again ? status.with("restartCount", 1) : status, behaviour);
  }

  private JsonObject backOff(JsonObject running, Behaviour behaviour) {
    Duration delay = delay(running, behaviour);
    agenda.reached(moment(running, "exited", agenda.now()).plus(delay));
    String name = running.text("name");
    String where = Metadata.name(pod) + "_" + Metadata.namespace(pod) + "(" + Metadata.uid(pod) + ")";
    if (!delay.isZero()) {
      warning("BackOff", "Back-off restarting failed container " + name + " in pod " + where);
    }
    long seconds = delay.toSeconds();
    return ContainerStatus.waiting(ContainerStatus.retired(running, behaviour.rule().exitCode(), agenda.stamp()),
        CRASH_LOOP, "back-off " + (seconds < 60 ? "" : seconds / 60 + "m") + seconds % 60
            + "s restarting failed container=" + name + " pod=" + where);
  }

  private Instant moment(JsonObject status, String what, Instant time) {
    return moments.first(status.text("name") + " " + what, ContainerStatus.restarts(status), time);
  }

  private void normal(String reason, String message) {
    notes.add(new Note(false, reason, message));
  }

  void warning(String reason, String message) {
    notes.add(new Note(true, reason, message));
  }
}
