package dev.kubesim.apiserver;

import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * One whole HTTP response.
 *
 * @param warnings the texts of its {@code Warning} headers
 */
public record ApiResponse(int code, String contentType, List<String> warnings, Body body) {
  /** A response of JSON, with no warnings. */
  public static ApiResponse of(int code, JsonObject body) {
    return new ApiResponse(code, "application/json", List.of(), new Body.Tree(body));
  }

  /** A refusal, as a {@code Status}. */
  public static ApiResponse failure(int code, String reason, String message) {
    return ApiFailure.of(code, reason, message).toResponse();
  }

  /** Whether the code is from 200 to 299. */
  public boolean isSuccess() {
    return code >= 200 && code < 300;
  }

  /** The object, list or {@code Status} that the response carries. A plain-text failure reads as a Status. */
  public JsonObject object() {
    if (contentType.startsWith("text/plain")) {
      String text = new String(body.bytes(), StandardCharsets.UTF_8).strip();
      return isSuccess() ? JsonObject.EMPTY : failure(code, code == 404 ? "NotFound" : "", text).object();
    }
    return body.json() instanceof JsonObject object ? object : JsonObject.EMPTY;
  }
}
