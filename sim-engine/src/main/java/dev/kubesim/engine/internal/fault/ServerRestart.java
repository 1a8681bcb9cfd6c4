package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The API server restarts. It comes back with no history, so a watch that resumes from an older version gets 410, and
 * until its cache has filled it answers 429 to what only the cache can serve.
 */
final class ServerRestart implements ClusterFault, Aftermath {
  private static final Duration FILLING = Duration.ofSeconds(3);

  private long readyNanos;

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.SERVER_RESTART, Draws.atRequestOrTime(afterSteps, choices),
        choices.between(Draws.SECOND, Draws.BRIEF), choices);
  }

  @Override
  public Frequency frequency() {
    return Frequency.inARun(1);
  }

  @Override
  public String needs() {
    return "a controller that is running";
  }

  @Override
  public boolean changesTheCluster() {
    return false;
  }

  @Override
  public Optional<Strike> strike(Fault fault, FaultContext context) {
    readyNanos = context.nanos() + fault.duration().plus(FILLING).toNanos();
    return Optional.of(new Strike.Act(
        "restarts the API server, which is away for " + Phrases.seconds(fault.duration()) + " and forgets its history",
        () -> context.takeServerAway(fault.duration(), FILLING.plus(FaultContext.RECONNECTING)),
        new Healing.After(fault.duration(), () -> context.server().compact())));
  }

  @Override
  public Optional<Interference.Fate> fateOf(Actor actor, ApiRequest request, RequestTarget target,
      FaultContext context) {
    if (context.nanos() >= readyNanos || !needsTheCache(target)) {
      return Optional.empty();
    }
    return Optional.of(new Interference.Fate.Refused(Throttle.response("storage is (re)initializing"), Duration.ZERO));
  }

  /** Meanwhile the server passes a list on to etcd only if that is cheap: it has a limit, and no selector. */
  private static boolean needsTheCache(RequestTarget target) {
    boolean cheap = target.parameter("limit").matches("[1-9]\\d*") && target.parameter("labelSelector").isEmpty()
        && target.parameter("fieldSelector").isEmpty();
    return target.verb() == RequestTarget.Verb.WATCH || (target.verb() == RequestTarget.Verb.LIST && !cheap);
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.SERVER_RESTART, trigger, Draws.UNSEEN);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
