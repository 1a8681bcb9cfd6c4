package dev.kubesim.apiserver.admission;

import java.util.function.Consumer;

/** The server's way to the webhooks that no hook stands in for. */
@FunctionalInterface
public interface WebhookClient {
  /** Gives one reply, after this has returned and within the call's time-out. */
  void call(WebhookCall call, Consumer<WebhookReply> reply);
}
