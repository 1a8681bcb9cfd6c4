package dev.kubesim.apiserver.internal.syntax;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A request's path and query, decoded. */
public record Uri(List<String> segments, Map<String, String> query) {
  /** Empty if a percent sign starts no escape. */
  public static Optional<Uri> parse(String uri) {
    int mark = uri.indexOf('?');
    try {
      return Optional.of(mark < 0
          ? new Uri(segments(uri), Map.of())
          : new Uri(segments(uri.substring(0, mark)), query(uri.substring(mark + 1))));
    } catch (IllegalArgumentException badEscape) {
      return Optional.empty();
    }
  }

  private static List<String> segments(String path) {
    List<String> segments = new ArrayList<>(8);
    for (String segment : path.split("/", -1)) {
      if (!segment.isEmpty()) {
        segments.add(segment.indexOf('%') < 0 ? segment : decode(segment.replace("+", "%2B")));
      }
    }
    return segments;
  }

  private static Map<String, String> query(String text) {
    Map<String, String> query = new LinkedHashMap<>();
    for (String pair : text.split("&", -1)) {
      int equals = pair.indexOf('=');
      if (equals >= 0) {
        query.putIfAbsent(decode(pair.substring(0, equals)), decode(pair.substring(equals + 1)));
      } else if (!pair.isEmpty()) {
        query.putIfAbsent(decode(pair), "");
      }
    }
    return Collections.unmodifiableMap(query);
  }

  private static String decode(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }

  public String path() {
    return "/" + String.join("/", segments);
  }

  public boolean flag(String parameter) {
    return flag(query, parameter);
  }

  /** Kubernetes reads any value but {@code 0} and {@code false} as true, even an empty one. */
  public static boolean flag(Map<String, String> query, String parameter) {
    String value = query.get(parameter);
    return value != null && !value.equals("0") && !value.equalsIgnoreCase("false");
  }
}
