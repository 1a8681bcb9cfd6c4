package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An outage that outlasts a client's retries, so that the controller's own code gets the error. */
abstract class LastingOutage implements ClusterFault, Aftermath {
  /** That of a kubelet, and more than an informer's. */
  private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(5);

  private final FaultKind kind;
  private final Duration shortest;
  private final Duration longest;
  private final Set<String> refusalsNoted = new HashSet<>();
  private @Nullable Fault latest;
  private long endNanos;

  LastingOutage(FaultKind kind, Duration shortest, Duration longest) {
    this.kind = kind;
    this.shortest = shortest;
    this.longest = longest;
  }

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(kind, Draws.atRequestOrTime(afterSteps, choices), choices.between(shortest, longest),
        choices);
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

  /** Controllers that back off meanwhile may stay away for as long again. */
  @Override
  public Optional<Strike> strike(Fault fault, FaultContext context) {
    Duration backOff = Collections.min(List.of(fault.duration(), LONGEST_BACK_OFF));
    latest = fault;
    endNanos = context.nanos() + fault.duration().toNanos();
    return Optional.of(new Strike.Act("takes the API server away for " + Phrases.seconds(fault.duration()),
        () -> context.takeServerAway(fault.duration(), backOff),
        new Healing.Outwaited(fault.duration().plus(backOff))));
  }

  /** Nothing else in a trace shows a request that never reached the server. Its retries are left out. */
  @Override
  public void turnedAway(Actor actor, RequestTarget target, FaultContext context) {
    if (latest != null && context.nanos() < endNanos && target.verb() != RequestTarget.Verb.WATCH) {
      String what = "refuses the connection for " + actor.name() + "'s request to " + Phrases.request(target);
      if (refusalsNoted.add(what)) {
        context.note(latest, what);
      }
    }
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(kind, trigger, shortest);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return Draws.shortened(fault, shortest);
  }
}
