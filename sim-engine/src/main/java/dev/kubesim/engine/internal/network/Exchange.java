package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.History;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One request on its way to the server, and its answer on the way back. An answer may be late, but keeps its order. */
final class Exchange implements Cancellable, Receiver {
  private static final int NOT_IMPLEMENTED = 501;

  private final Link link;
  private final World world;
  private final Work work;
  private final ApiRequest request;
  private final Optional<RequestTarget> target;
  private final Receiver client;
  private final Executor callbacks;
  private final String callSite;
  private final long sentNanos;
  private final boolean background;
  private final boolean exposedToFaults;
  private final Queue<Runnable> arrived = new ArrayDeque<>();
  private Cancellable onServer = () -> {};
  private @Nullable ApiResponse response;
  private long lastArrivalNanos;
  private boolean handingOver;
  private boolean landedExposed;
  private boolean stoppedForWebhook;
  private boolean losesReply;
  private boolean ended;
  private boolean cancelled;

  Exchange(Link link, Work work, ApiRequest request, Receiver client, String callSite, Executor callbacks) {
    this.callbacks = callbacks;
    this.link = link;
    this.world = link.world();
    this.work = work;
    this.request = request;
    this.target = RequestTarget.of(request);
    this.client = client;
    this.callSite = callSite;
    this.sentNanos = world.nanos();
    this.background = target.map(Kinds::isBackground).orElse(true);
    this.exposedToFaults = link.actor().underTest() && !background;
  }

  void send() {
    target.filter(it -> it.verb() == RequestTarget.Verb.LIST).ifPresent(it -> work.noteListing(it.plural()));
    link.network().carry(link.arrivalNanos(), () -> {
      if (exposedToFaults && link.isUp() && link.network().countRequestAndPause()) {
        link.network().carry(world.nanos() + 1, this::land);
      } else {
        land();
      }
    });
  }

  private void land() {
    if (link.isCutOff()) {
      return;
    }
    if (link.actor().underTest() && link.network().isDown()) {
      if (exposedToFaults && link.isUp()) {
        link.network().interference().turnedAway(link.actor(), target.orElseThrow());
      }
      onFailure(new ConnectException("Connection refused"));
      return;
    }
    if (link.actor().underTest() && target.filter(Kinds::isLease).isPresent() && link.network()
        .interference().holdsLeaseRequest(link.actor(), !request.method().equals("GET"), () -> serve(request, false))) {
      return;
    }
    boolean exposed = exposedToFaults && link.isUp();
    switch (exposed
        ? link.network().interference().fateOf(link.actor(), request, target.orElseThrow())
        : new Interference.Fate.Lands(request)) {
      case Interference.Fate.Lands(ApiRequest answered) -> serve(answered, exposed);
      case Interference.Fate.Lingers(Duration delay) ->
        link.network().carry(world.nanos() + delay.toNanos(), () -> serve(request, false));
      case Interference.Fate.LosesReply _ -> {
        losesReply = true;
        serve(request, exposed);
      }
      case Interference.Fate.AnswersLate(Duration delay) -> {
        lastArrivalNanos = world.nanos() + delay.toNanos();
        serve(request, exposed);
      }
      case Interference.Fate.Refused(ApiResponse error, Duration delay) -> {
        lastArrivalNanos = world.nanos() + delay.toNanos();
        onResponse(error);
      }
      case Interference.Fate.Vanishes _ -> {
        // Its sender has died or been cut off.
      }
    }
  }

  private void serve(ApiRequest answered, boolean exposed) {
    landedExposed = exposed;
    attempt(() -> server().send(answered, this));
  }

  @Override
  public void onWebhooksCalled() {
    stoppedForWebhook = true;
  }

  /** A client that has died or hung up by now has abandoned its request. */
  @Override
  public void onWebhooksReplied(List<WebhookReply> replies, Runnable rest) {
    link.network().carry(world.nanos(), () -> {
      if (link.isUp() && !cancelled) {
        attempt(() -> {
          rest.run();
          return onServer;
        });
      }
    });
  }

  private void attempt(Supplier<Cancellable> attempt) {
    stoppedForWebhook = false;
    History.Change<Cancellable> served = world.history().during(attempt);
    onServer = served.result();
    ApiResponse answer = response;
    if (stoppedForWebhook) {
      return;
    }
    if (answer == null) {
      link.watches().add(this);
      if (cancelled || !link.isUp()) {
        cancel();
      } else if (ended) {
        leaveServer();
      }
    }
    served.revisions().forEach(revision -> world.history().caused(revision.number(), causeOf(revision)));
    String refusal = answer == null || answer.isSuccess() ? "" : answer.object().text("message");
    int code = answer == null ? 200 : answer.code();
    world.trace().add(new Event.Served(work, sentNanos, request.method(), request.uri(), target, code, refusal,
        served.revisions(), Trace.mix(hash(request.body()), code, answer == null ? 0 : hash(answer.body())), callSite,
        exposedToFaults ? request.body() : Body.NONE));
    if (code == NOT_IMPLEMENTED) {
      world.ending()
          .conclude(new Outcome.Unknown(link.actor().name() + " asked for something that is not simulated: " + refusal,
              request.method() + " " + request.uri()));
    }
    if (landedExposed) {
      link.network().interference().beforeReply(link.actor());
    }
  }

  /**
   * The cluster's own timers, such as the time that a Pod takes to start, carry on whatever set them going. A CronJob's
   * schedule and a crashing container's restarts never end, so they are timers in their own right.
   */
  private Work.Cause causeOf(Revision revision) {
    if (link.actor().underTest() || !work.cause().equals(Work.Cause.TIMER)
        || link.actor().controller().equals("cronjob")
        || Kinds.hasRestarted(revision.object())) {
      return work.cause().next();
    }
    JsonObject before = revision.before();
    return (before == null ? Work.Cause.OUTSIDE : world.history().causeOf(Metadata.resourceVersion(before))).next();
  }

  private Connection server() {
    return target.isPresent()
        ? link.network().kubelets().behind(link.server(), target.get(), work, callSite)
        : link.server();
  }

  private static long hash(Body body) {
    if (body instanceof Body.Tree tree) {
      return tree.json().hashCode();
    }
    CRC32C checksum = new CRC32C();
    checksum.update(body.bytes());
    return checksum.getValue();
  }

  @Override
  public void onResponse(ApiResponse answer) {
    response = answer;
    reply(() -> {
      if (losesReply) {
        client.onFailure(reset());
      } else {
        client.onResponse(answer);
      }
    });
  }

  @Override
  public void onWatchOpened() {
    reply(client::onWatchOpened);
  }

  private void reply(Runnable callback) {
    carry(link.arrivalNanos(), () -> {
      link.causes().replied(work);
      world.trace().add(new Event.Replied(work, request.uri()));
      handOver(callback);
      if (exposedToFaults) {
        link.network().interference().afterReply(link.actor());
      }
    });
  }

  @Override
  public void onEvent(WatchEvent event) {
    if (!link.isUp() || ended || isHeld(() -> onEvent(event))
        || (event.type() == WatchEvent.Type.ERROR && link.hidesWatchErrors())) {
      return;
    }
    boolean isChange = event.type() != WatchEvent.Type.BOOKMARK && event.type() != WatchEvent.Type.ERROR;
    Interference.Passage passage = exposedToFaults && isChange
        ? link.network().interference().passageOf(link.actor(), event)
        : Interference.Passage.USUAL;
    long arrivalNanos = Math.max(link.arrivalNanos(), world.nanos() + passage.delay().toNanos());
    if (passage.ending() != Interference.Ending.NONE) {
      end(arrivalNanos, passage.ending());
      return;
    }
    carry(arrivalNanos, () -> {
      if (isChange && !background) {
        link.causes().delivered(world.history().causeOf(Metadata.resourceVersion(event.object())));
      }
      world.trace().add(new Event.Delivered(link.actor(), event));
      handOver(() -> client.onEvent(event));
    });
  }

  @Override
  public void onWatchClosed() {
    if (!isHeld(this::onWatchClosed)) {
      end(link.arrivalNanos(), Interference.Ending.CLOSED);
    }
  }

  private boolean isHeld(Runnable sending) {
    return exposedToFaults && link.network().holds(target.orElseThrow(), sending);
  }

  /** Ends a watch, after the events that are on their way. */
  void end(long arrivalNanos, Interference.Ending how) {
    if (!ended) {
      ended = true;
      leaveServer();
      carry(arrivalNanos, () -> {
        if (how == Interference.Ending.EXPIRED_SILENTLY) {
          link.hideWatchErrors();
        }
        if (how == Interference.Ending.EXPIRED || how == Interference.Ending.EXPIRED_SILENTLY) {
          world.server().compact();
        }
        handOver(how == Interference.Ending.CUT ? () -> client.onFailure(reset()) : client::onWatchClosed);
      });
    }
  }

  private static IOException reset() {
    return new SocketException("Connection reset");
  }

  @Override
  public void onFailure(IOException cause) {
    carry(link.arrivalNanos(), () -> handOver(() -> client.onFailure(cause)));
  }

  private void carry(long arrivalNanos, Runnable arrival) {
    // Events that queued behind a late one still arrive one by one, so that a controller can act between them.
    lastArrivalNanos = Math.max(arrivalNanos, lastArrivalNanos + 1);
    link.network().carry(lastArrivalNanos, () -> {
      if (link.isUp() && !cancelled) {
        arrival.run();
      }
    });
  }

  /** A callback may block, and the next must wait for it. */
  private void handOver(Runnable callback) {
    arrived.add(callback);
    if (!handingOver) {
      handingOver = true;
      callbacks.execute(() -> {
        try {
          for (Runnable next = arrived.poll(); next != null && !cancelled; next = arrived.poll()) {
            next.run();
          }
        } finally {
          handingOver = false;
        }
      });
    }
  }

  @Override
  public void cancel() {
    cancelled = true;
    leaveServer();
  }

  private void leaveServer() {
    link.watches().remove(this);
    onServer.cancel();
  }
}
