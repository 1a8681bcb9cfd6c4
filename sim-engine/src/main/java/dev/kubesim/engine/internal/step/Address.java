package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Where one object is, or would be. */
record Address(ResourceType type, ObjectKey key) {
  static Address of(ResourceType type, String namespace, String name) {
    return new Address(type, new ObjectKey(type.namespaced() ? namespace : "", name));
  }

  static Address of(ResourceType type, JsonObject object) {
    return of(type, Metadata.namespace(object), Metadata.name(object));
  }

  String collection() {
    return type.path(encode(key.namespace()));
  }

  String path() {
    return collection() + "/" + encode(key.name());
  }

  static String encode(String segment) {
    return URLEncoder.encode(segment, StandardCharsets.UTF_8).replace("+", "%20");
  }

  /** Whether it is of one of these kinds of an API group. */
  boolean is(String group, String... kinds) {
    return type.group().equals(group) && List.of(kinds).contains(type.kind());
  }

  @Override
  public String toString() {
    return type.kind() + " " + key.name();
  }
}
