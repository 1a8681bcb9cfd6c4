package dev.kubesim.apiserver.admission;

import dev.kubesim.apiserver.Body;

/** What came of a {@link WebhookCall}. */
public sealed interface WebhookReply {
  /** An HTTP response, whatever it says. */
  record Answered(int code, Body body) implements WebhookReply {}

  /** No response came. The cause is in the real server's words, such as {@code context deadline exceeded}. */
  record Unreachable(String cause) implements WebhookReply {}

  /** Nothing in the simulation could ever answer, though something might in a real cluster. */
  record Unserved(String reason) implements WebhookReply {}
}
