package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.Cause;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Lists, whole or in pages, now or at a past version. */
final class Lists {
  private final ServerState cluster;

  /** The objects of one answer, and the metadata of the list. */
  record Page(List<JsonObject> items, JsonObject metadata) {
    /** Items of built-in kinds go without {@code apiVersion} and {@code kind}, as the real server sends them. */
    JsonObject toList(Resource resource) {
      JsonObject list =
          JsonObject.EMPTY.with("kind", resource.listKind()).with("apiVersion", resource.type().apiVersion());
      JsonArray all = JsonArray.copyOf(items);
      return resource.isCustom()
          ? list.with("metadata", metadata.with("continue", metadata.text("continue"))).with("items", all)
          : list.with("metadata", metadata).with("items", all.mapObjects(item -> item
              .map((name, value) -> name.equals("kind") || name.equals("apiVersion") ? null : value)));
    }
  }

  private record Bookmark(long version, ObjectKey after) {
    static Bookmark parse(String token) {
      try {
        if (Json.parse(Base64.getUrlDecoder().decode(token)) instanceof JsonObject fields && fields.has("name")) {
          return new Bookmark(fields.integer("rv", 0), new ObjectKey(fields.text("namespace"), fields.text("name")));
        }
        throw new IllegalArgumentException("it names no object");
      } catch (IllegalArgumentException | MalformedJsonException e) {
        throw ApiFailure.badRequest("invalid continue token: continue key is not valid: " + e.getMessage());
      }
    }

    String token() {
      JsonObject fields = JsonObject.EMPTY.with("rv", version).with("namespace", after.namespace());
      return Base64.getUrlEncoder().withoutPadding().encodeToString(fields.with("name", after.name()).toBytes());
    }
  }

  Lists(ServerState cluster) {
    this.cluster = cluster;
  }

  Page list(Call call) {
    RequestTarget target = call.target();
    ObjectFilter selection = ObjectFilter.of(call);
    checkOptions(target);
    String asked = target.parameter("resourceVersion");
    String match = target.parameter("resourceVersionMatch");
    Bookmark from = target.parameter("continue").isEmpty() ? null : Bookmark.parse(target.parameter("continue"));
    if (from != null && !asked.isEmpty() && !asked.equals("0")) {
      throw ApiFailure.badRequest("specifying resource version is not allowed when using continue");
    }
    // Version 0 is served from the real server's cache, which ignores the limit.
    long limit = asked.equals("0") && from == null ? 0 : call.number("limit").orElse(0);
    if (!asked.matches("[0-9]{0,18}")) {
      throw ApiFailure.badRequest("invalid resource version: " + Json.of(asked));
    }
    long least = reachedVersion(asked);
    boolean exact = least > 0 && (match.equals("Exact") || (match.isEmpty() && limit > 0));
    long version = exact ? least : cluster.store().version();
    return page(selection, from == null ? version : from.version, from, limit);
  }

  private static void checkOptions(RequestTarget target) {
    ValidatedField options = ValidatedField.root(JsonObject.EMPTY, null);
    ValidatedField match = options.at("resourceVersionMatch").holding(target.parameter("resourceVersionMatch"));
    if (!match.isEmpty()) {
      if (target.parameter("resourceVersion").isEmpty()) {
        match.forbidden("resourceVersionMatch is forbidden unless resourceVersion is provided");
      }
      if (!target.parameter("continue").isEmpty()) {
        match.forbidden("resourceVersionMatch is forbidden when continue is provided");
      }
      match.oneOf("Exact", "NotOlderThan", "");
      if (match.text().equals("Exact") && target.parameter("resourceVersion").equals("0")) {
        match.forbidden("resourceVersionMatch \"exact\" is forbidden for resourceVersion \"0\"");
      }
    }
    if (target.query().containsKey("sendInitialEvents")) {
      options.at("sendInitialEvents").forbidden("sendInitialEvents is forbidden for list");
    }
    options.refuseIfInvalid("meta.k8s.io", "ListOptions", "");
  }

  /** Reads a version from a query. Zero stands for none. */
  static long parseVersion(String text) {
    if (!text.matches("[0-9]{0,18}")) {
      throw ApiFailure.unclassified("resourceVersion: Invalid value: " + Json.of(text) + ": invalid syntax");
    }
    return text.isEmpty() ? 0 : Long.parseLong(text);
  }

  /** As {@link #parseVersion}, refusing a version that the server has yet to reach. */
  long reachedVersion(String text) {
    long version = text.isEmpty() ? 0 : parseVersion(text);
    if (version > cluster.store().version()) {
      throw ApiFailure.of(504, "Timeout",
          "Timeout: Too large resource version: " + version + ", current: " + cluster.store().version())
          .because(List.of(new Cause("ResourceVersionTooLarge", "Too large resource version", ""))).retryAfter(1);
    }
    return version;
  }

  private Page page(ObjectFilter selection, long version, @Nullable Bookmark from, long limit) {
    Resource resource = selection.resource();
    if (version < cluster.store().oldestVersion(resource.storage())) {
      throw ApiFailure.of(410, "Expired", from == null
          ? "The resourceVersion for the provided list is too old."
          : "The provided continue parameter is too old to display a consistent list result. You can start a new list "
              + "without the continue parameter.");
    }
    NavigableMap<ObjectKey, JsonObject> objects =
        ObjectStore.within(cluster.store().objectsAt(resource.storage(), version), selection.namespace());
    cluster.expectToConvert(objects.values(), resource);
    List<JsonObject> items = new ArrayList<>();
    JsonObject metadata = JsonObject.EMPTY.with("resourceVersion", Long.toString(version));
    long remaining = 0;
    for (Map.Entry<ObjectKey, JsonObject> entry : objects.entrySet()) {
      if (limit > 0 && items.size() == limit) {
        remaining++;
      } else if (from == null || entry.getKey().compareTo(from.after) > 0) {
        JsonObject object = cluster.convert(entry.getValue(), resource);
        if (selection.matches(object)) {
          items.add(object);
        }
      }
    }
    if (remaining > 0 && selection.fields().exactly("metadata.name").isEmpty()) {
      metadata = metadata.with("continue", new Bookmark(version, ObjectKey.of(items.get(items.size() - 1))).token());
      metadata = selection.hasSelectors() ? metadata : metadata.with("remainingItemCount", remaining);
    }
    return new Page(items, metadata);
  }
}
