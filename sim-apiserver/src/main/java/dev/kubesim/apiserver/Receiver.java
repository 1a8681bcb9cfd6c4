package dev.kubesim.apiserver;

import dev.kubesim.apiserver.admission.WebhookReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Takes the answer to one request. That is either {@link #onResponse}, or for an accepted watch {@link #onWatchOpened},
 * any number of events and perhaps {@link #onWatchClosed}. {@link #onFailure} can end either at any point.
 */
public interface Receiver {
  /** For a request that is not a watch, and that no network stands in the way of. */
  static Receiver of(Consumer<ApiResponse> answer) {
    return new Receiver() {
      @Override
      public void onResponse(ApiResponse response) {
        answer.accept(response);
      }

      @Override
      public void onFailure(IOException cause) {
        throw new UncheckedIOException(cause);
      }
    };
  }

  /** Takes the whole response, whether it is a success or a refusal. */
  void onResponse(ApiResponse response);

  /** The network failed. The request may or may not have taken effect. */
  void onFailure(IOException cause);

  /** The request has stopped to call webhooks. Until it is answered it has changed nothing. */
  default void onWebhooksCalled() {}

  /** The webhooks have replied. The request goes on when {@code rest} is run, and may stop again. */
  default void onWebhooksReplied(List<WebhookReply> replies, Runnable rest) {
    rest.run();
  }

  /** Called once the server has accepted a watch, before its first event. */
  default void onWatchOpened() {}

  /** Takes the watch's next event. */
  default void onEvent(WatchEvent event) {}

  /** The server ended the stream cleanly. */
  default void onWatchClosed() {}
}
