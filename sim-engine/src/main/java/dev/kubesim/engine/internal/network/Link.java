package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** One process's way to the API server. */
public final class Link {
  public static final Duration FASTEST = Duration.ofNanos(200_000);
  /** Every downtime is longer, so that a dead process's requests have landed before its successor lists. */
  public static final Duration SLOWEST = Duration.ofMillis(5);

  private final Network network;
  private final World world;
  private final Actor actor;
  private final Executor executor;
  private final Connection server;
  private final Choices latencies;
  private final Causes causes;
  private final List<Exchange> watches = new ArrayList<>();
  private boolean hidesWatchErrors;
  private boolean closed;
  private boolean cutOff;

  Link(Network network, World world, Actor actor, Executor executor) {
    this.network = network;
    this.world = world;
    this.actor = actor;
    this.executor = executor;
    this.server =
        Optional.of(actor).filter(Actor::underTest).flatMap(it -> world.actors().controllerOf(it).serviceAccount())
            .map(account -> world.server().as(account.user())).orElse(world.server());
    this.latencies = world.choices().stream("latency").stream(actor.key());
    this.causes = new Causes(world, actor);
  }

  public Causes causes() {
    return causes;
  }

  public Cancellable send(Work work, ApiRequest request, Receiver receiver, String callSite) {
    return send(work, request, receiver, callSite, executor);
  }

  /** For a receiver that is not in the process, and so is called on {@code callbacks}. */
  public Cancellable send(Work work, ApiRequest request, Receiver receiver, String callSite, Executor callbacks) {
    world.trace().noteSent(request);
    Exchange exchange = new Exchange(this, work, request, receiver, callSite, callbacks);
    if (isUp()) {
      exchange.send();
    }
    return exchange;
  }

  /** From now on nothing gets through, either way, and nothing says so. */
  public void cutOff() {
    cutOff = true;
  }

  public boolean isCutOff() {
    return cutOff;
  }

  /** The process has died. What it has sent still lands. */
  public void close() {
    closed = true;
    List.copyOf(watches).forEach(Exchange::cancel);
  }

  /** From now on, a proxy closes a watch from too old a version without passing on the 410. */
  void hideWatchErrors() {
    hidesWatchErrors = true;
  }

  boolean hidesWatchErrors() {
    return hidesWatchErrors;
  }

  public boolean isUp() {
    return !closed && !cutOff;
  }

  public long arrivalNanos() {
    return world.nanos() + latencies.acrossScales(FASTEST, SLOWEST).toNanos();
  }

  List<Exchange> watches() {
    return watches;
  }

  /** The API server, as the process's user. */
  Connection server() {
    return server;
  }

  public Network network() {
    return network;
  }

  public World world() {
    return world;
  }

  public Actor actor() {
    return actor;
  }
}
