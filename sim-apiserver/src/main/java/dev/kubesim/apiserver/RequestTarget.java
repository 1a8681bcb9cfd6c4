package dev.kubesim.apiserver;

import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.internal.syntax.Uri;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a request asks of which resource, read from its method and URI alone. Absent parts are empty. A request for a
 * Namespace has that as its {@code name}, and no {@code namespace}.
 *
 * @param query decoded, with the first value of a repeated parameter
 */
public record RequestTarget(Verb verb, String group, String version, String plural, String namespace, String name,
    String subresource, Map<String, String> query) {
  private static final Recent<Parsed> PARSED = new Recent<>(256);

  private record Parsed(String method, String uri, Optional<RequestTarget> target) {}

  /** The Kubernetes verb, which the HTTP method alone does not settle. */
  public enum Verb {
    GET, LIST, WATCH, CREATE, UPDATE, PATCH, DELETE, DELETE_COLLECTION;

    private final String label = name().replace("_", "").toLowerCase(Locale.ROOT);

    /** As RBAC spells it. */
    public String label() {
      return label;
    }
  }

  /** Empty for discovery and other paths that name no resource, and for a URI or method that makes no sense. */
  public static Optional<RequestTarget> of(ApiRequest request) {
    int hash = request.uri().hashCode() + request.method().hashCode();
    Parsed known = PARSED.candidate(hash);
    if (known == null || !known.uri().equals(request.uri()) || !known.method().equals(request.method())) {
      known = PARSED.keep(hash,
          new Parsed(request.method(), request.uri(), Uri.parse(request.uri()).map(uri -> of(request.method(), uri))));
    }
    return known.target();
  }

  private static @Nullable RequestTarget of(String method, Uri uri) {
    List<String> path = uri.segments();
    boolean core = path.size() >= 3 && path.get(0).equals("api");
    if (!core && !(path.size() >= 4 && path.get(0).equals("apis"))) {
      return null;
    }
    int at = core ? 2 : 3;
    String version = path.get(at - 1);
    boolean watchPath = path.get(at).equals("watch") && path.size() > at + 1;
    at += watchPath ? 1 : 0;
    String namespace = "";
    if (path.get(at).equals("namespaces") && path.size() > at + 2 && !isNamespaceSubresource(path.get(at + 2))) {
      namespace = path.get(at + 1);
      at += 2;
    }
    String name = path.size() > at + 1 ? path.get(at + 1) : "";
    String subresource = path.size() > at + 2 ? String.join("/", path.subList(at + 2, path.size())) : "";
    Verb verb = verb(method, !name.isEmpty(), watchPath, uri.flag("watch"));
    return verb == null
        ? null
        : new RequestTarget(verb, core ? "" : path.get(1), version, path.get(at), namespace, name, subresource,
            uri.query());
  }

  private static boolean isNamespaceSubresource(String segment) {
    return segment.equals("status") || segment.equals("finalize");
  }

  private static @Nullable Verb verb(String method, boolean named, boolean watchPath, boolean watchParameter) {
    return switch (method) {
      case "GET", "HEAD" -> {
        if (watchPath) {
          yield Verb.WATCH;
        }
        if (named) {
          yield Verb.GET;
        }
        yield watchParameter ? Verb.WATCH : Verb.LIST;
      }
      case "POST" -> Verb.CREATE;
      case "PUT" -> Verb.UPDATE;
      case "PATCH" -> Verb.PATCH;
      case "DELETE" -> named ? Verb.DELETE : Verb.DELETE_COLLECTION;
      default -> null;
    };
  }

  /** A query parameter's value, or empty. */
  public String parameter(String parameter) {
    return query.getOrDefault(parameter, "");
  }

  /** As RBAC spells it, such as {@code pods} or {@code pods/status}. */
  public String resource() {
    return subresource.isEmpty() ? plural : plural + "/" + subresource;
  }
}
