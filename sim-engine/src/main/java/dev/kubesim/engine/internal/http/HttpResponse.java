package dev.kubesim.engine.internal.http;

import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * One whole response.
 *
 * @param headers by lower-case name. Each line of a value is sent as a header of its own
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HttpResponse(int code, Map<String, String> headers, byte[] body) {
  public static HttpResponse text(int code, String text) {
    return new HttpResponse(code, Map.of("content-type", "text/plain; charset=utf-8"),
        text.getBytes(StandardCharsets.UTF_8));
  }
}
