package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.Json;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One HTTP request.
 *
 * @param uri the path and query, percent-encoded as on the wire
 * @param headers by lower-case name; repeated values are joined with commas
 */
public record ApiRequest(String method, String uri, Map<String, String> headers, Body body) {
  public static final String MERGE_PATCH = "application/merge-patch+json";
  public static final String JSON_PATCH = "application/json-patch+json";
  public static final String STRATEGIC_PATCH = "application/strategic-merge-patch+json";
  public static final String APPLY_PATCH = "application/apply-patch+yaml";

  private static final Map<String, String> JSON = Map.of("content-type", "application/json");

  /** Every value of a query parameter that may be repeated, decoded. */
  public List<String> parameters(String name) {
    return Stream.of(uri.substring(uri.indexOf('?') + 1).split("&", -1)).filter(pair -> pair.startsWith(name + "="))
        .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), StandardCharsets.UTF_8)).toList();
  }

  /** A GET, which reads an object or a list, or opens a watch. */
  public static ApiRequest get(String uri) {
    return new ApiRequest("GET", uri, Map.of(), Body.NONE);
  }

  /** A POST of JSON, which creates an object. */
  public static ApiRequest post(String uri, Json body) {
    return new ApiRequest("POST", uri, JSON, new Body.Tree(body));
  }

  /** A PUT of JSON, which replaces an object. */
  public static ApiRequest put(String uri, Json body) {
    return new ApiRequest("PUT", uri, JSON, new Body.Tree(body));
  }

  /** A PATCH, whose content type says which kind of patch it is. */
  public static ApiRequest patch(String uri, String contentType, Json patch) {
    return new ApiRequest("PATCH", uri, Map.of("content-type", contentType), new Body.Tree(patch));
  }

  /** A DELETE with the default options. */
  public static ApiRequest delete(String uri) {
    return new ApiRequest("DELETE", uri, Map.of(), Body.NONE);
  }

  /** A DELETE with a {@code DeleteOptions} as its body. */
  public static ApiRequest delete(String uri, Json options) {
    return new ApiRequest("DELETE", uri, JSON, new Body.Tree(options));
  }
}
