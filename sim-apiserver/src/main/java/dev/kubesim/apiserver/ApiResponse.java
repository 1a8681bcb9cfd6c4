package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/**
 * One whole HTTP response.
 *
 * @param warnings the texts of its {@code Warning} headers
 */
public record ApiResponse(int code, String contentType, List<String> warnings, Body body) {
  public static ApiResponse of(int code, JsonObject body) {
    return new ApiResponse(code, "application/json", List.of(), new Body.Tree(body));
  }

  public boolean isSuccess() {
    return code >= 200 && code < 300;
  }

  /** The object, list or {@code Status} that the response carries. */
  public JsonObject object() {
    return body.json() instanceof JsonObject object ? object : JsonObject.EMPTY;
  }
}
