package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Makes a request again and again until no webhook's reply is missing. Cancelling abandons it, as hanging up does. */
final class Attempts implements Cancellable {
  private static final Duration LONGEST = Duration.ofSeconds(34);

  private final ServerState cluster;
  private final Supplier<ApiResponse> request;
  private final UnaryOperator<ApiResponse> settle;
  private final Receiver receiver;
  private final Inquiry inquiry;
  private final long deadlineNanos;
  private boolean cancelled;

  /** {@code settle} does what must be done between the last attempt and its answer. */
  Attempts(ServerState cluster, Supplier<ApiResponse> request, UnaryOperator<ApiResponse> settle, Receiver receiver) {
    this.cluster = cluster;
    this.request = request;
    this.settle = settle;
    this.receiver = receiver;
    inquiry = new Inquiry(cluster.time());
    deadlineNanos = cluster.scheduler().elapsedNanos() + LONGEST.toNanos();
  }

  void next() {
    if (cancelled) {
      return;
    }
    if (cluster.scheduler().elapsedNanos() > deadlineNanos) {
      receiver.onResponse(ApiResponse.failure(504, "Timeout",
          "Timeout: request did not complete within requested timeout - context deadline exceeded"));
      return;
    }
    ApiResponse response;
    try {
      inquiry.rewind();
      response = cluster.within(inquiry, request);
    } catch (Inquiry.Unanswered unanswered) {
      receiver.onWebhooksCalled();
      unanswered.ask(cluster.hooks().client(), replies -> {
        if (!cancelled) {
          receiver.onWebhooksReplied(replies, this::next);
        }
      });
      return;
    }
    receiver.onResponse(settle.apply(response));
  }

  @Override
  public void cancel() {
    cancelled = true;
  }
}
