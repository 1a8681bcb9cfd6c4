package dev.kubesim.apiserver.internal.webhook;

import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.nio.charset.StandardCharsets;

/** A webhook gave no usable reply. Its {@code failurePolicy} decides what becomes of the write. */
public final class CallFailed extends RuntimeException {
  public CallFailed(String cause) {
    super(cause, null, false, false);
  }

  /** The body of a successful reply. Any other reply is thrown as the real server words it. */
  static JsonObject unlessAnswered(WebhookCall call, WebhookReply reply, String prefix) {
    if (reply instanceof WebhookReply.Unreachable unreachable) {
      throw new CallFailed(prefix + "Post " + Json.of(call.url()) + ": " + unreachable.cause());
    }
    WebhookReply.Answered answer = (WebhookReply.Answered) reply;
    if (answer.code() < 200 || answer.code() > 206) {
      throw new CallFailed(prefix + refusal(answer));
    }
    try {
      if (answer.body().json() instanceof JsonObject review) {
        return review;
      }
      throw new CallFailed(prefix + "couldn't get version/kind; json parse error: the body is not an object");
    } catch (MalformedJsonException e) {
      throw new CallFailed(prefix + "couldn't get version/kind; json parse error: " + e.getMessage());
    }
  }

  private static String refusal(WebhookReply.Answered answer) {
    byte[] body = answer.body().bytes();
    String text = new String(body, 0, Math.min(body.length, 2048), StandardCharsets.UTF_8).strip();
    return switch (answer.code()) {
      case 400 -> "the server rejected our request for an unknown reason";
      case 401 -> "the server has asked for the client to provide credentials";
      case 404 -> "the server could not find the requested resource";
      case 405 -> "the server does not allow this method on the requested resource";
      case 503 -> "the server is currently unable to handle the request";
      default -> answer.code() >= 500
          ? "an error on the server (" + Json.of(text) + ") has prevented the request from succeeding"
          : "the server responded with the status code " + answer.code() + " but did not return more information";
    };
  }
}
