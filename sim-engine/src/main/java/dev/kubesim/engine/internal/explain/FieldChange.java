package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.internal.shared.ClientSideApply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import dev.kubesim.engine.internal.trace.Event;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One field that differs between two states of an object. A null value is absent.
 *
 * @param path such as {@code spec.containers[main].image}
 */
record FieldChange(String path, @Nullable Json before, @Nullable Json after) {
  private static final Set<String> BOOKKEEPING =
      Set.of("apiVersion", "kind", "metadata.managedFields", "metadata.resourceVersion", "metadata.uid",
          "metadata.creationTimestamp", "metadata.annotations." + ClientSideApply.LAST_APPLIED);

  static List<FieldChange> between(@Nullable JsonObject before, @Nullable JsonObject after) {
    List<FieldChange> changes = new ArrayList<>();
    compare("", before, after, changes);
    return changes;
  }

  /** The values in a request's body that differ from an object's. What it leaves out may or may not be meant to go. */
  static List<FieldChange> sentOver(JsonObject object, Event.Served request) {
    String subresource = request.target().map(RequestTarget::subresource).orElse("");
    Json sent;
    try {
      sent = request.body().json();
    } catch (MalformedJsonException _) {
      return List.of();
    }
    if (!(sent instanceof JsonObject fields) || !List.of("PUT", "PATCH").contains(request.method())
        || !List.of("", "status").contains(subresource)) {
      return List.of();
    }
    return between(object, fields).stream()
        .filter(change -> change.after != null && !change.isDerived() && !change.isEmpty()
            && change.path.startsWith("status") == subresource.equals("status"))
        .toList();
  }

  private boolean isEmpty() {
    return after instanceof Json.Null || JsonObject.EMPTY.equals(after) || JsonArray.EMPTY.equals(after);
  }

  private static void compare(String path, @Nullable Json before, @Nullable Json after, List<FieldChange> changes) {
    if (Objects.equals(before, after) || BOOKKEEPING.contains(path)) {
      return;
    }
    FieldChange whole = new FieldChange(path, before, after);
    JsonObject old = parts(before);
    JsonObject now = parts(after);
    if (old == null || now == null || (old.isEmpty() && now.isEmpty()) || whole.isReordering()) {
      changes.add(whole);
      return;
    }
    Set<String> names = new LinkedHashSet<>(now.names());
    names.addAll(old.names());
    for (String name : names) {
      compare(path + (path.isEmpty() || name.startsWith("[") ? "" : ".") + name, old.get(name), now.get(name), changes);
    }
  }

  /** Null for a value that is compared whole. A list's objects go by their type or name, if each has its own. */
  private static @Nullable JsonObject parts(@Nullable Json value) {
    if (value == null) {
      return JsonObject.EMPTY;
    }
    if (!(value instanceof JsonArray list)) {
      return value instanceof JsonObject object ? object : null;
    }
    JsonObject.Builder items = JsonObject.builder();
    for (int i = 0; i < list.size(); i++) {
      if (!(list.items().get(i) instanceof JsonObject item)) {
        return null;
      }
      String label = item.has("type") ? item.text("type") : item.text("name");
      items.put("[" + (label.isEmpty() || items.has("[" + label + "]") ? Integer.toString(i) : label) + "]", item);
    }
    return items.build();
  }

  boolean isReordering() {
    return before instanceof JsonArray old && after instanceof JsonArray now && old.size() == now.size()
        && new HashSet<>(old.items()).equals(new HashSet<>(now.items()));
  }

  boolean undoes(FieldChange earlier) {
    return path.equals(earlier.path) && Objects.equals(after, earlier.before);
  }

  boolean isIdentity() {
    return path.equals("metadata.name") || path.equals("metadata.namespace");
  }

  /** The server keeps these up as others change. */
  boolean isDerived() {
    return path.equals("metadata.generation") || path.equals("metadata.deletionGracePeriodSeconds");
  }
}
