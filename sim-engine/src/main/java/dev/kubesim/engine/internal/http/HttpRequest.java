package dev.kubesim.engine.internal.http;

import java.util.Map;

/**
 * One whole request.
 *
 * @param uri the path and query, percent-encoded as on the wire
 * @param headers by lower-case name; repeated values are joined with commas
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HttpRequest(String method, String uri, Map<String, String> headers, byte[] body) {
  public static HttpRequest get(String uri) {
    return new HttpRequest("GET", uri, Map.of(), new byte[0]);
  }

  /** Empty if it has none. */
  public String header(String name) {
    return headers.getOrDefault(name, "");
  }
}
