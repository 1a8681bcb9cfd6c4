package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A process crashes, and its next life lists from a server that is behind. */
final class StaleList implements ProcessFault, Aftermath {
  /** How long the server that gives the stale list takes to catch up. */
  private static final Duration CATCHING_UP = Duration.ofSeconds(5);

  /** The version that a replica's server is at, until it has caught up. */
  private record Lag(long version, long untilNanos) {}

  private final Map<String, Lag> lags = new HashMap<>();

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.STALE_LIST, Draws.atRequestOrTime(afterSteps, choices),
        choices.acrossScales(Draws.SECOND, Duration.ofSeconds(30)), choices);
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    long version = versionAt(context.nanos() - fault.duration().toNanos(), context.trace());
    return new Strike.Act(
        "crashes " + victim.name() + ", which then lists from a server that is still at rv " + version, () -> {
          lags.put(victim.name(), new Lag(version, context.nanos() + CATCHING_UP.toNanos()));
          victim.replica().restart(Replica.SHORTEST_START);
        }, Healing.BY_ITSELF);
  }

  private static long versionAt(long nanos, Trace trace) {
    long version = 0;
    for (Trace.Entry entry : trace.entries()) {
      if (!entry.event().revisions().isEmpty() && (entry.nanos() <= Math.max(0, nanos) || version == 0)) {
        version = entry.event().revisions().getLast().number();
      }
    }
    return version;
  }

  /** Only a list that allows any version can be stale, and that is how fabric8's informers first list. */
  @Override
  public Optional<Interference.Fate> fateOf(Actor actor, ApiRequest request, RequestTarget target,
      FaultContext context) {
    Lag lag = lags.get(actor.name());
    if (lag == null || context.nanos() >= lag.untilNanos() || target.verb() != RequestTarget.Verb.LIST
        || !target.parameter("resourceVersion").equals("0")) {
      return Optional.empty();
    }
    ApiRequest stale = new ApiRequest(request.method(), request.uri().replaceFirst("(?<=[?&])resourceVersion=0",
        "resourceVersion=" + lag.version() + "&resourceVersionMatch=Exact"), request.headers(), request.body());
    return context.server().handle(stale).isSuccess()
        ? Optional.of(new Interference.Fate.Lands(stale))
        : Optional.empty();
  }

  @Override
  public Duration lagOf(Actor actor, FaultContext context) {
    Lag lag = lags.get(actor.name());
    return lag == null ? Duration.ZERO : Duration.ofNanos(Math.max(0, lag.untilNanos() - context.nanos()));
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.empty();
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
