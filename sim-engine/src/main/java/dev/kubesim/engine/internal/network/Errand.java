package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.engine.internal.trace.History;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.SimulatorBug;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A request of a step or a fault, which goes straight to the API server. It is answered at once unless it needs a
 * webhook. While that is down it is made again, as a person would make it.
 */
public final class Errand implements Receiver, Cancellable {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(4);
  private static final int SERVER_ERROR = 500;
  private static final int UNAVAILABLE = 503;

  private final World world;
  private final ApiRequest request;
  private final Duration patience;
  private final Consumer<History.Change<ApiResponse>> done;
  private final long startNanos;
  private Duration pause = FIRST_PAUSE;
  private Cancellable pending = () -> {};
  private @Nullable ApiResponse response;
  private boolean metOutage;

  private Errand(World world, ApiRequest request, Duration patience, Consumer<History.Change<ApiResponse>> done) {
    this.world = world;
    this.request = request;
    this.patience = patience;
    this.done = done;
    this.startNanos = world.nanos();
  }

  /** {@code done} must put the revisions in the trace. Patience counts from when the last fault has ended. */
  public static Cancellable run(World world, ApiRequest request, Duration patience,
      Consumer<History.Change<ApiResponse>> done) {
    Errand errand = new Errand(world, request, patience, done);
    errand.send();
    return errand;
  }

  private void send() {
    response = null;
    metOutage = false;
    attempt(() -> pending = world.server().send(request, this));
  }

  private void attempt(Runnable attempt) {
    List<Revision> revisions = world.history().madeBy(attempt);
    ApiResponse answer = response;
    if (answer == null) {
      return;
    }
    if (metOutage && answer.code() >= SERVER_ERROR && revisions.isEmpty() && patience.isPositive()
        && world.nanos() < Math.max(startNanos, world.disturbances().untilNanos()) + patience.toNanos()) {
      pending = world.loop().schedule(pause, this::send);
      pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    } else {
      done.accept(new History.Change<>(answer, revisions));
    }
  }

  @Override
  public void onWebhooksReplied(List<WebhookReply> replies, Runnable rest) {
    metOutage = replies.stream().anyMatch(Errand::isDown);
    world.loop().schedule(Duration.ZERO, () -> attempt(rest));
  }

  @Override
  public void onResponse(ApiResponse answer) {
    response = answer;
  }

  @Override
  public void onFailure(IOException cause) {
    throw new SimulatorBug("no network is in the way of " + request.uri(), cause);
  }

  @Override
  public void cancel() {
    pending.cancel();
  }

  /** Whether a later try might fare better. */
  private static boolean isDown(WebhookReply reply) {
    return reply instanceof WebhookReply.Unreachable
        || (reply instanceof WebhookReply.Answered answered && answered.code() == UNAVAILABLE);
  }
}
