package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.shared.ClientSideApply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.result.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that one revision changed. */
final class Diffs {
  private static final int MOST_CHANGES = 200;
  private static final Set<String> BOOKKEEPING = Set.of("metadata.managedFields", "metadata.resourceVersion",
      "metadata.annotations." + ClientSideApply.LAST_APPLIED, "apiVersion", "kind");

  private final Secrets secrets;
  private final boolean ofSecret;
  private final List<Recording.Change> changes = new ArrayList<>();

  private Diffs(Secrets secrets, boolean ofSecret) {
    this.secrets = secrets;
    this.ofSecret = ofSecret;
  }

  static Recording.Version of(Revision revision, List<String> watchers, Secrets secrets) {
    Diffs diffs = new Diffs(secrets, Secrets.isSecret(revision.object()));
    if (revision.after() != null) {
      diffs.compare("", revision.before(), revision.after());
    }
    return new Recording.Version(revision.number(), revision.type().kind(),
        secrets.mask(ObjectKey.of(revision.object()).toString()), revision.after() == null, List.copyOf(diffs.changes),
        watchers);
  }

  private void compare(String path, @Nullable Json before, @Nullable Json after) {
    if (Objects.equals(before, after) || BOOKKEEPING.contains(path) || changes.size() > MOST_CHANGES) {
      return;
    }
    JsonObject old = parts(before);
    JsonObject now = parts(after);
    if (changes.size() == MOST_CHANGES) {
      changes.add(new Recording.Change("and more", "", ""));
    } else if ((old.isEmpty() && (before != null || now.isEmpty())) || (now.isEmpty() && after != null)) {
      changes.add(new Recording.Change(secrets.mask(path), shown(path, before), shown(path, after)));
    } else {
      Stream.concat(now.names().stream(), old.names().stream()).distinct().forEach(step -> compare(
          path + (path.isEmpty() || step.startsWith("[") ? "" : ".") + step, old.get(step), now.get(step)));
    }
  }

  /** A list's items go by their type, if each has its own, as conditions do. */
  private static JsonObject parts(@Nullable Json value) {
    if (!(value instanceof JsonArray list)) {
      return value instanceof JsonObject object ? object : JsonObject.EMPTY;
    }
    JsonObject.Builder items = JsonObject.builder();
    for (int i = 0; i < list.size(); i++) {
      String type = list.items().get(i) instanceof JsonObject item ? item.text("type") : "";
      items.put("[" + (type.isEmpty() || items.has("[" + type + "]") ? Integer.toString(i) : type) + "]",
          list.items().get(i));
    }
    return items.build();
  }

  private String shown(String path, @Nullable Json value) {
    if (value == null) {
      return "";
    }
    return ofSecret && (path.startsWith("data") || path.equals("metadata.annotations"))
        ? Secrets.MASK
        : Phrases.shortened(secrets.mask(value.toString()));
  }
}
