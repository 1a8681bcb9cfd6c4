package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.util.List;

/**
 * How a request ended.
 *
 * @param code the HTTP status, or 0 if the network failed and the request may or may not have taken effect
 * @param body the object, list or {@code Status}
 */
public record Reply(int code, JsonObject body) {
  /** The end of a watch that the server closed cleanly. */
  static final Reply CLOSED = new Reply(200, JsonObject.EMPTY);

  static Reply of(ApiResponse response) {
    // A path that nothing serves is refused in plain text.
    return new Reply(response.code(), response.contentType().contains("json") ? response.object() : JsonObject.EMPTY);
  }

  static Reply of(IOException failure) {
    return new Reply(0, JsonObject.EMPTY.with("message", String.valueOf(failure.getMessage())));
  }

  /** Whether the code is from 200 to 299. */
  public boolean ok() {
    return code >= 200 && code < 300;
  }

  /** Whether the code is 404. */
  public boolean notFound() {
    return code == 404;
  }

  /** Whether the code is 409: the name is taken, or the object has changed since it was read. */
  public boolean conflict() {
    return code == 409;
  }

  /** Whether a request that needs its object to exist has nothing left to do. */
  public boolean okOrGone() {
    return ok() || notFound();
  }

  /** The message of a refusal, or the empty string. */
  public String message() {
    return body.text("message");
  }

  /** Whether a refusal lists a cause with this reason, such as {@code NamespaceTerminating}. */
  public boolean hasCause(String reason) {
    return body.object("details").array("causes").objects().stream().anyMatch(it -> it.text("reason").equals(reason));
  }

  /** A list's items; none if the request failed. */
  public List<JsonObject> items() {
    return body.array("items").objects();
  }
}
