package dev.kubesim.engine.internal.step;

import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.engine.internal.check.Evaluator;
import dev.kubesim.engine.internal.check.Judgement;
import dev.kubesim.engine.internal.check.ScenarioChecks;
import dev.kubesim.engine.internal.check.UserCheck;
import dev.kubesim.engine.internal.fault.Injector;
import dev.kubesim.engine.internal.process.Deployments;
import dev.kubesim.engine.internal.process.Host;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.process.Waiting;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.SimulatorBug;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Takes set-up and steps, and ends the run if one is refused or what it expects is not so. */
public final class StepRunner {
  private static final String USUAL_RELEASE = "release";

  private final World world;
  private final Waiting waits;
  private final ScenarioChecks checks;
  private final List<Replica> replicas;
  private final Injector injector;
  private final Host host;
  private final ComparingSteps comparisons;
  private final Function<String, ControllerContext> neighbours;
  private final Runnable beforeGivingUp;
  private final Session session;
  private final Choices starts;
  private final Map<String, Release> releases = new HashMap<>();

  /**
   * Takes steps in one run.
   *
   * @param neighbours starts a process of a name, which is out of the reach of faults
   * @param beforeGivingUp may end the run with a better reason for a step's failure
   */
  public StepRunner(World world, Waiting waits, ScenarioChecks checks, List<Replica> replicas, Injector injector,
      Host host, ComparingSteps comparisons, Function<String, ControllerContext> neighbours, Runnable beforeGivingUp) {
    this.comparisons = comparisons;
    this.neighbours = neighbours;
    this.injector = injector;
    this.host = host;
    this.world = world;
    this.waits = waits;
    this.checks = checks;
    this.replicas = replicas;
    this.beforeGivingUp = beforeGivingUp;
    this.session = new Session(world, waits, world.choices().stream("steps"), true, false);
    this.starts = world.choices().stream("starts");
  }

  /**
   * Applies what can be applied before the controllers run, and gives the rest: what needs a webhook that one of them
   * may serve, and whatever is refused after that, perhaps for want of it.
   */
  public List<Manifest> setUpAhead(List<Manifest> manifests) {
    boolean mayBeServed = world.scenario().controllers().stream().anyMatch(it -> it.deployment().isPresent());
    List<Manifest> later = new ArrayList<>();
    for (Manifest manifest : manifests) {
      Runnable applying = later.isEmpty()
          ? () -> setUp(manifest)
          : () -> refusal(() -> new ManifestSteps(session.impatient()).setUp(manifest))
              .ifPresent(_ -> later.add(manifest));
      if (!mayBeServed) {
        applying.run();
      } else if (!host.doesWithoutWebhooks(applying)) {
        later.add(manifest);
      }
    }
    return later;
  }

  public void setUp(Manifest manifest) {
    refusal(() -> new ManifestSteps(session.impatient()).setUp(manifest))
        .ifPresent(refusal -> refuse(refusal, manifest.origin()));
  }

  /** Starts every process, killing those that run. */
  public void startAll() {
    replicas.forEach(replica -> replica.restart(starts.acrossScales(Replica.SHORTEST_START, Replica.LONGEST_START)));
  }

  public void take(PlannedStep plannedStep, Step step) {
    switch (step) {
      case Step.Request request -> take(plannedStep, request);
      case Step.Expect expect -> expect(Evaluator.nameOf(plannedStep.step(), expect), expect);
      case Step.ExpectRefused expect -> expectRefused("steps[" + plannedStep.step() + "].expect", expect);
      case Step.Enable enable -> turnOn(enable.check());
      case Step.Disable disable -> turnOff(disable.check());
      case Step.Direction direction -> refusal(() -> direct(direction)).ifPresent(it -> refuse(it, step.origin()));
      case Step.Wait wait -> waits.sleep(wait.duration());
      case Step.Settle _ -> {
        waits.settle();
        replicas.forEach(Replica::checkForDeadlock);
        comparisons.noteRest();
      }
      case Step.Restart _ -> restart();
      case Step.Comparison comparison -> refusal(() -> compare(comparison)).ifPresent(it -> refuse(it, step.origin()));
      case Step.ReplaceController replace ->
        refusal(() -> replace(plannedStep.step(), replace)).ifPresent(it -> refuse(it, step.origin()));
      case Step.Generate _ -> throw new SimulatorBug("a plan draws what a generate stands for");
    }
  }

  private void take(PlannedStep plannedStep, Step.Request step) {
    if (world.scenario().steps().get(plannedStep.step()) instanceof Step.Generate generate
        && generate.count().isPresent()) {
      String name = "steps[" + plannedStep.step() + "].generate.steps[" + plannedStep.draws().getFirst() + "]";
      Optional<Refusal> refusal = refusal(() -> request(session.impatient(), step));
      world.notes().note(name, refusal
          .map(it -> Miss.warning(name + " was refused each time that it was picked, once because " + it.problem()))
          .orElse(Miss.NONE));
      world.notes().note("generate",
          refusal.isEmpty()
              ? Miss.NONE
              : new Miss(Miss.Weight.CHECK_IS_EMPTY, "every generated step was refused", refusal.get().problem()));
    } else {
      refusal(() -> request(session, step)).ifPresent(refusal -> refuse(refusal, step.origin()));
    }
  }

  /** It waits as {@code kubectl rollout status} would, so that later steps meet the new code. */
  private void replace(int index, Step.ReplaceController step) {
    Controller controller = step.target(world.scenario().controllers());
    String what = "rolls out other code for " + controller.name();
    if (controller.deployment().isEmpty()) {
      world.trace().add(new Event.Stepped(what, List.of()));
    }
    Program program = host.replacementAt(index);
    BooleanSupplier isDone =
        controller.deployment().isPresent() ? host.deployments().replace(program) : replaceInPlace(program);
    controller.deployment()
        .ifPresent(it -> session.send(what, Deployments.rollOut(it, "kubesim.dev/code", "steps[" + index + "]")));
    if (!waits.untilOrQuiet(isDone)) {
      host.deployments().whyNotRunning().ifPresent(why -> world.ending().conclude(new Outcome.Unknown(why, "")));
    }
  }

  /** For a controller that has no Deployment. Gives a test for the old code having gone. */
  private BooleanSupplier replaceInPlace(Program program) {
    String name = program.controller().name();
    List<Replica> own = replicas.stream().filter(it -> it.program().controller().name().equals(name)).toList();
    List<Instance> old = own.stream().flatMap(replica -> replica.instance().stream()).toList();
    own.forEach(
        replica -> replica.replace(program, starts.acrossScales(Replica.SHORTEST_START, Replica.LONGEST_START)));
    return () -> own.stream().flatMap(replica -> replica.instance().stream()).noneMatch(old::contains);
  }

  private void restart() {
    world.trace().add(new Event.Stepped("restarts the controllers", List.of()));
    startAll();
  }

  private void compare(Step.Comparison step) {
    switch (step) {
      case Step.ExpectFresh fresh -> comparisons.expectFresh(session, fresh);
      case Step.ExpectServed served -> comparisons.expectServed(session, served);
      case Step.RestartAtRest _ -> comparisons.restartAtRest(this::restart);
    }
  }

  private void direct(Step.Direction step) {
    switch (step) {
      case Step.HoldWatch hold -> injector.hold(session.type(hold.kind()), true);
      case Step.ReleaseWatch release -> injector.hold(session.type(release.kind()), false);
      case Step.CrashAt crash -> injector.crashAt(crash);
    }
  }

  private void request(Session by, Step.Request step) {
    switch (step) {
      case Step.Create create -> new ManifestSteps(by).create(create);
      case Step.Apply apply -> new ManifestSteps(by).apply(apply);
      case Step.Replace replace -> new ManifestSteps(by).replace(replace);
      case Step.Patch patch -> new EditSteps(by).patch(patch);
      case Step.Edit edit -> new SchemaEdits(by).edit(edit);
      case Step.Label label -> new EditSteps(by).label(label);
      case Step.Annotate annotate -> new EditSteps(by).annotate(annotate);
      case Step.Scale scale -> new EditSteps(by).scale(scale);
      case Step.SetImage setImage -> new EditSteps(by).setImage(setImage);
      case Step.Load load -> new EditSteps(by).load(load);
      case Step.Alter alter -> new NeighbourSteps(by).alter(alter);
      case Step.KeepPatched keep -> new NeighbourSteps(by).keepPatched(keep, neighbours);
      case Step.InjectSidecar inject -> new NeighbourSteps(by).injectSidecar(inject);
      case Step.Delete delete -> new EditSteps(by).delete(delete);
      case Step.RolloutPause pause -> new RolloutSteps(by).pause(pause.target(), true);
      case Step.RolloutResume resume -> new RolloutSteps(by).pause(resume.target(), false);
      case Step.RolloutUndo undo -> new RolloutSteps(by).undo(undo);
      case Step.RolloutRestart restart -> new RolloutSteps(by).restart(restart.target());
      case Step.Cordon cordon -> new NodeSteps(by).cordon(cordon.node(), true);
      case Step.Uncordon uncordon -> new NodeSteps(by).cordon(uncordon.node(), false);
      case Step.Drain drain -> new NodeSteps(by).drain(drain);
      case Step.AddNode add -> new NodeSteps(by).add(add);
      case Step.FailNode fail -> new NodeSteps(by).fail(fail.node(), true);
      case Step.RecoverNode recover -> new NodeSteps(by).fail(recover.node(), false);
      case Step.Install install -> install(by.impatient(), install);
      case Step.Upgrade upgrade -> release(upgrade.release()).moveTo(by.impatient(), upgrade.manifests());
      case Step.Uninstall uninstall -> {
        release(uninstall.release()).uninstall(by.impatient());
        releases.remove(uninstall.release().orElse(USUAL_RELEASE));
      }
      case Step.DryRun dryRun -> request(by.asDryRun(), dryRun.step());
    }
  }

  private void install(Session by, Step.Install step) {
    String name = step.release().orElse(USUAL_RELEASE);
    if (releases.containsKey(name)) {
      throw new Refusal("AlreadyExists",
          "the release \"" + name + "\" is installed already; upgrade it, or name another");
    }
    Release release = step.order() == Step.InstallOrder.ARGOCD
        ? new ArgoApplication(step.namespace().orElse("default"))
        : new HelmRelease(name, step);
    release.moveTo(by, step.manifests());
    releases.put(name, release);
  }

  private Release release(Optional<String> given) {
    String name = given.orElse(USUAL_RELEASE);
    return Optional.ofNullable(releases.get(name))
        .orElseThrow(() -> new Refusal("NotFound", "no step has installed a release \"" + name + "\""));
  }

  private void turnOn(String check) {
    world.trace().add(new Event.Stepped("turns the check \"" + check + "\" on", List.of()));
    follow(checks.always().turnOn(check));
  }

  private void turnOff(String check) {
    world.trace().add(new Event.Stepped("turns the check \"" + check + "\" off", List.of()));
    checks.always().turnOff(check);
  }

  private void follow(Judgement judgement) {
    judgement.outcome().ifPresent(world.ending()::conclude);
  }

  private void expect(String name, Step.Expect step) {
    UserCheck check = checks.expect(step.check(), name);
    waits.untilOrQuiet(() -> !check.isBlind());
    long startNanos = world.nanos();
    boolean held = waits.untilStored(check::holds, step.within().orElse(Duration.ZERO));
    // The time allowed starts again when a fault that blocked the controllers is over.
    while (!held && !world.ending().isOver() && step.within().isPresent()
        && timeLeft(step.within().get()).isPositive()) {
      held = waits.untilStored(check::holds, timeLeft(step.within().get()));
    }
    if (world.ending().isOver()) {
      return;
    }
    if (held) {
      check.noteHeld();
      follow(check.requireKnownNames());
      return;
    }
    beforeGivingUp.run();
    follow(check.requireKnownNames().or(check::requireSight));
    if (!world.ending().isOver()) {
      String found = check.judge().orElseThrow() + " at " + Phrases.seconds(world.nanos());
      // How late it is tells a slow controller from one that never acts.
      boolean cameTrue = waits.untilStored(check::holds, waits.limit());
      follow(check.violated(step.within().map(time -> " within " + Phrases.seconds(time)).orElse(""),
          found
              + (cameTrue ? "; it took " + Phrases.seconds(world.nanos() - startNanos) : ", and it never came true")));
    }
  }

  private Duration timeLeft(Duration within) {
    return within.plusNanos(world.disturbances().blockedUntilNanos() - world.nanos());
  }

  private void expectRefused(String name, Step.ExpectRefused step) {
    Optional<Refusal> refusal = refusal(() -> request(session, step.refused()));
    world.notes().judged(name);
    if (refusal.filter(it -> it.reason().equals(step.reason().orElse(it.reason()))
        && it.problem().contains(step.message().orElse(""))).isEmpty()) {
      world.ending().conclude(new Outcome.Broken(name,
          "the step at " + step.origin() + " to be refused" + step.reason().map(" as "::concat).orElse("")
              + step.message().map(text -> " with \"" + text + "\"").orElse(""),
          refusal.map(it -> (it.reason().isEmpty() ? "" : it.reason() + ": ") + it.problem()).orElse("it was accepted"),
          "", false, Witness.NONE, Optional.empty()));
    }
  }

  private static Optional<Refusal> refusal(Runnable action) {
    try {
      action.run();
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of(refusal);
    }
  }

  private void refuse(Refusal refusal, Origin step) {
    beforeGivingUp.run();
    world.ending().conclude(new Outcome.Refused(refusal.origin().orElse(step), refusal.problem()));
  }
}
