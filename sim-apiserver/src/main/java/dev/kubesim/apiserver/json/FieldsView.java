package dev.kubesim.apiserver.json;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link JsonObject} seen as a map. */
final class FieldsView extends AbstractMap<String, Json> {
  private final JsonObject object;

  FieldsView(JsonObject object) {
    this.object = object;
  }

  @Override
  public @Nullable Json get(Object key) {
    return key instanceof String name ? object.get(name) : null;
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public Set<Map.Entry<String, Json>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return object.size();
      }

      @Override
      public Iterator<Map.Entry<String, Json>> iterator() {
        Iterator<String> names = object.names().iterator();
        return new Iterator<>() {
          private int position;

          @Override
          public boolean hasNext() {
            return names.hasNext();
          }

          @Override
          public Map.Entry<String, Json> next() {
            return Map.entry(names.next(), object.valueAt(position++));
          }
        };
      }
    };
  }
}
