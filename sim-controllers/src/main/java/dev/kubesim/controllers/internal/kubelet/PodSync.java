package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Works out the status that one Pod should have by now. */
final class PodSync {
  private static final String DEADLINE = "Pod was active on the node longer than the specified deadline";

  private final JsonObject pod;
  private final List<PodRule> rules;
  private final ContainerRuntime runtime;
  private final Moments moments;
  private final ReconcileClock agenda;
  private final Needs needs;
  private final Containers containers;
  private final List<JsonObject> init;
  private final List<JsonObject> main;

  PodSync(JsonObject pod, List<PodRule> rules, ContainerRuntime runtime, Moments moments, ReconcileClock agenda,
      Needs needs) {
    this.pod = pod;
    this.rules = rules;
    this.runtime = runtime;
    this.moments = moments;
    this.agenda = agenda;
    this.needs = needs;
    this.containers = new Containers(pod, moments, agenda, needs);
    this.init = PodStatus.known(pod, true);
    this.main = PodStatus.known(pod, false);
  }

  List<Containers.Note> notes() {
    return containers.notes();
  }

  /** For a Pod that is not being deleted. */
  JsonObject run(Supplier<String> address) {
    JsonObject status = pod.object("status");
    long deadline = pod.object("spec").integer("activeDeadlineSeconds", 0);
    if (deadline > 0
        && Timestamps.parse(status.text("startTime")).filter(it -> agenda.reached(it, deadline)).isPresent()) {
      notes().add(new Containers.Note(false, "DeadlineExceeded", DEADLINE));
      return report().killed(Containers.SIGTERM).with("reason", "DeadlineExceeded").with("message", DEADLINE);
    }
    List<String> unmounted = status.has("podIP") ? List.of() : needs.ofVolumes();
    if (!unmounted.isEmpty()) {
      unmounted.forEach(message -> containers.warning("FailedMount", message));
      return report().live("");
    }
    boolean slow = advance();
    boolean moved = !init.equals(PodStatus.known(pod, true)) || !main.equals(PodStatus.known(pod, false));
    // A start within the second is reported in one write.
    if (!moved && !slow && !status.has("startTime")) {
      return status;
    }
    return report().live(address.get());
  }

  /** Says whether a rule gives some container its own start-up time, or one waits for the address. */
  private boolean advance() {
    boolean initialized = Conditions.holds(pod.object("status"), "Initialized");
    boolean slow = false;
    List<JsonObject> specs = pod.object("spec").array("initContainers").objects();
    for (int i = 0; i < specs.size(); i++) {
      Behaviour behaviour = Behaviour.of(rules, pod, specs.get(i), true);
      slow |= behaviour.rule().startup() != null;
      JsonObject status = containers.advance(specs.get(i), init.get(i), behaviour);
      init.set(i, Behaviour.isSidecar(specs.get(i)) ? status : status.with("ready", ContainerStatus.succeeded(status)));
      if (!initialized && !PodStatus.isThrough(specs.get(i), status)) {
        return slow;
      }
    }
    specs = pod.object("spec").array("containers").objects();
    for (int i = 0; i < specs.size(); i++) {
      Behaviour behaviour = Behaviour.of(rules, pod, specs.get(i), false);
      Optional<ContainerRuntime.Container> hosted = runtime.find(pod, specs.get(i).text("name"));
      slow |= behaviour.rule().startup() != null || hosted.isPresent();
      main.set(i, hosted.isPresent()
          ? containers.host(specs.get(i), main.get(i), hosted.get())
          : containers.advance(specs.get(i), main.get(i), behaviour));
    }
    return slow;
  }

  /** For a Pod that is being deleted. Empty while its containers are still stopping. */
  Optional<JsonObject> stop() {
    Duration needed = pod.object("spec").array("containers").objects().stream()
        .map(it -> Objects.requireNonNullElse(Behaviour.of(rules, pod, it, false).rule().shutdown(),
            moments.usualShutdown()))
        .max(Comparator.naturalOrder()).orElse(Duration.ZERO);
    Duration grace = Duration.ofSeconds(pod.object("metadata").integer("deletionGracePeriodSeconds", 0));
    boolean forced = needed.compareTo(grace) > 0;
    boolean due = agenda.reached(moments.first("deleted", 0, agenda.now()).plus(forced ? grace : needed));
    return hostedHaveStopped() && due
        ? Optional.of(report().killed(forced && !grace.isZero() ? Containers.SIGKILL : Containers.SIGTERM))
        : Optional.empty();
  }

  private boolean hostedHaveStopped() {
    for (int i = 0; i < main.size(); i++) {
      ContainerRuntime.State state =
          runtime.find(pod, main.get(i).text("name")).map(ContainerRuntime.Container::state).orElse(null);
      if (state != null && state.phase() instanceof ContainerRuntime.Running) {
        return false;
      }
      if (state != null && state.lastExit().isPresent()) {
        main.set(i, HostedStatus.terminated(main.get(i), state.lastExit().get()));
      }
    }
    return true;
  }

  private PodStatus report() {
    return new PodStatus(pod, init, main, agenda.stamp());
  }
}
