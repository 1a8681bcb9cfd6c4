package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.agent.internal.FieldReader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an object held when a store took it in. It reads fields, and so runs none of the application's code. A field
 * that was unset may be set later, as by a lazy getter, and the status may be changed on its way to being written.
 */
final class CachedCopy {
  /** Ends the walk of an object that refers back to itself. */
  private static final int MOST_OBJECTS = 500;
  private static final Set<String> FREE_TO_CHANGE = Set.of("status", "managedFields", "resourceVersion");
  private static final ClassValue<FieldReader[]> FIELDS = new ClassValue<>() {
    @Override
    protected FieldReader[] computeValue(Class<?> type) {
      List<FieldReader> fields = new ArrayList<>();
      for (Class<?> owner = type; !isOfTheJdk(owner); owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
              && !FREE_TO_CHANGE.contains(field.getName()) && field.trySetAccessible()) {
            fields.add(new FieldReader(field));
          }
        }
      }
      return fields.toArray(FieldReader[]::new);
    }
  };

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and made for each part of each cached object.
  private record Bean(Class<?> type, FieldReader[] fields, @Nullable Object[] values) {}

  private final @Nullable Object content;
  private int objects;

  CachedCopy(Object object) {
    content = copy(object);
  }

  /** The path of a field that no longer has the value that it had. */
  Optional<String> changeIn(Object object) {
    return Optional.ofNullable(change(content, object)).map(path -> path.replace(".additionalProperties", ""));
  }

  /** Null for a value that is unset, or that cannot be copied. */
  private @Nullable Object copy(@Nullable Object value) {
    if (value == null || value instanceof String || value instanceof Enum) {
      return value;
    } else if (++objects > MOST_OBJECTS) {
      return null;
    } else if (value.getClass() == ArrayList.class) {
      return copyItems((ArrayList<?>) value);
    } else if (!isOfTheJdk(value.getClass()) && !isGsonsMap(value)) {
      return copyFields(value);
    } else if (value instanceof Map<?, ?> map) {
      if (map.isEmpty()) {
        return Map.of();
      }
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.put(text(entry.getKey()), copy(entry.getValue()));
      }
      // A generic resource keeps its status in a map.
      entries.remove("status");
      return entries;
    } else if (value instanceof List<?> list) {
      return copyItems(list);
    }
    return (value instanceof Number number && number.doubleValue() != 0) || value.equals(true) ? value : null;
  }

  private List<?> copyItems(List<?> list) {
    if (list.isEmpty()) {
      return List.of();
    }
    List<@Nullable Object> items = new ArrayList<>(list.size());
    for (Object item : list) {
      items.add(copy(item));
    }
    return items;
  }

  private Bean copyFields(Object value) {
    FieldReader[] fields = FIELDS.get(value.getClass());
    @Nullable
    Object[] values = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      values[i] = copy(fields[i].read(value));
    }
    return new Bean(value.getClass(), fields, values);
  }

  private static @Nullable String change(@Nullable Object before, @Nullable Object now) {
    String path = null;
    switch (before) {
      case null -> {
        // It may be anything.
      }
      case Bean bean when now != null && bean.type().isInstance(now) -> {
        for (int i = 0; i < bean.fields().length && path == null; i++) {
          FieldReader field = bean.fields()[i];
          String inner = bean.values()[i] == null ? null : change(bean.values()[i], field.read(now));
          path = inner == null ? null : "." + field.name() + inner;
        }
      }
      case Map<?, ?> entries when now instanceof Map<?, ?> map && (isOfTheJdk(map.getClass()) || isGsonsMap(map)) ->
        path = changeInMap(entries, map);
      case List<?> items when now instanceof List<?> list && isOfTheJdk(list.getClass())
          && list.size() == items.size() -> {
        for (int i = 0; i < items.size() && path == null; i++) {
          String inner = change(items.get(i), list.get(i));
          path = inner == null ? null : "[" + i + "]" + inner;
        }
      }
      case Map<?, ?> entries when entries.isEmpty() && now == null -> path = null;
      case Collection<?> items when items.isEmpty() && now == null -> path = null;
      default -> path = !(before instanceof Bean) && before.equals(now) ? null : "";
    }
    return path;
  }

  private static @Nullable String changeInMap(Map<?, ?> before, Map<?, ?> now) {
    Map<Object, @Nullable Object> left = new LinkedHashMap<>(before);
    for (Map.Entry<?, ?> entry : now.entrySet()) {
      String key = text(entry.getKey());
      String path = before.containsKey(key) || key.equals("status") ? change(before.get(key), entry.getValue()) : "";
      if (path != null) {
        return "." + key + path;
      }
      left.remove(key);
    }
    return left.isEmpty() ? null : "." + left.keySet().iterator().next();
  }

  private static String text(@Nullable Object key) {
    return key instanceof Enum<?> constant
        ? constant.name()
        : key == null || isOfTheJdk(key.getClass()) ? String.valueOf(key) : "";
  }

  /** Gson is shared, so this is none of the application's code. */
  private static boolean isGsonsMap(Object value) {
    return value.getClass().getName().equals("com.google.gson.internal.LinkedTreeMap");
  }

  private static boolean isOfTheJdk(Class<?> type) {
    return type.getModule().isNamed() || type.isArray();
  }
}
