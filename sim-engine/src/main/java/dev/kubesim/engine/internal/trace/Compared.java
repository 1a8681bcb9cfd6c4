package dev.kubesim.engine.internal.trace;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Some objects of one kind, and what a check compared of them.
 *
 * @param fields paths such as {@code status.phase}, each with all that is under it; none if it only counted them
 */
public record Compared(ResourceType type, Predicate<JsonObject> selects, List<String> fields) {
  /** The path of a whole object, for a check that cannot tell which fields it read. */
  public static final String ANY_FIELD = "";

  private static final Pattern ITEMS_AND_LEADING_DOT = Pattern.compile("\\[[^]]*]|^\\.");

  public static Compared count(ResourceType type, Predicate<JsonObject> selects) {
    return new Compared(type, selects, List.of());
  }

  /** Whichever object has the name of this one. */
  public static Compared object(ResourceType type, JsonObject object, String... fields) {
    ObjectKey key = ObjectKey.of(object);
    return new Compared(type, other -> ObjectKey.of(other).equals(key), List.of(fields));
  }

  public boolean has(ResourceType other, @Nullable JsonObject object) {
    return object != null && Kinds.shareObjects(type, other) && selects.test(object);
  }

  /** Whether it adds an object to these, or takes one away. */
  public boolean isCountChangedBy(Revision revision) {
    return has(revision.type(), revision.before()) != has(revision.type(), revision.after());
  }

  /** Whether a change at this path can change a compared field. A list's items are not told apart. */
  public boolean covers(String path) {
    String changed = plain(path);
    for (String field : fields) {
      if (field.equals(ANY_FIELD) || changed.startsWith(plain(field)) || plain(field).startsWith(changed)) {
        return true;
      }
    }
    return false;
  }

  private static String plain(String path) {
    return ITEMS_AND_LEADING_DOT.matcher(path).replaceAll("") + ".";
  }
}
