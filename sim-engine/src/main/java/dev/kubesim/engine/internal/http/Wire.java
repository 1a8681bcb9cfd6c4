package dev.kubesim.engine.internal.http;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** HTTP/1.1 as bytes. */
final class Wire {
  private static final Map<Integer, String> REASONS = Map.ofEntries(Map.entry(100, "Continue"),
      Map.entry(101, "Switching Protocols"), Map.entry(200, "OK"), Map.entry(201, "Created"),
      Map.entry(202, "Accepted"), Map.entry(204, "No Content"), Map.entry(400, "Bad Request"),
      Map.entry(401, "Unauthorized"), Map.entry(403, "Forbidden"), Map.entry(404, "Not Found"),
      Map.entry(409, "Conflict"), Map.entry(410, "Gone"), Map.entry(422, "Unprocessable Entity"),
      Map.entry(429, "Too Many Requests"), Map.entry(500, "Internal Server Error"), Map.entry(502, "Bad Gateway"),
      Map.entry(503, "Service Unavailable"), Map.entry(504, "Gateway Timeout"));

  private Wire() {}

  static byte[] response(int code, Map<String, String> headers, byte[] body) {
    return message("HTTP/1.1 " + code + " " + REASONS.getOrDefault(code, ""), headers, body);
  }

  static byte[] message(String startLine, Map<String, String> headers, byte[] body) {
    StringBuilder head = new StringBuilder(startLine).append("\r\n");
    new TreeMap<>(headers).forEach((name, values) -> {
      for (String value : values.split("[\r\n]+", -1)) {
        head.append(name).append(": ").append(value).append("\r\n");
      }
    });
    return join(ascii(head.append("\r\n").toString()), body);
  }

  /** An empty one ends the body. */
  static byte[] chunk(byte[] content) {
    return join(ascii(Integer.toHexString(content.length) + "\r\n"), content, ascii("\r\n"));
  }

  static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  static boolean allowsBody(int code) {
    return code >= 200 && code != 204 && code != 304;
  }

  /** Whether a header has this among its comma-separated values. */
  static boolean lists(Map<String, String> headers, String name, String value) {
    return Stream.of(headers.getOrDefault(name, "").split(",", -1)).anyMatch(it -> it.strip().equalsIgnoreCase(value));
  }
}
