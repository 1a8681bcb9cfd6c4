package dev.kubesim.engine.internal.jvm.guest;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a library's private fields, in a way that lets a release without them go unobserved and not fail. */
final class PrivateFields {
  private static final ClassValue<Map<String, Field>> BY_NAME = new ClassValue<>() {
    @Override
    protected Map<String, Field> computeValue(Class<?> holder) {
      Map<String, Field> fields = new HashMap<>();
      for (Class<?> type = holder; type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (field.trySetAccessible()) {
            fields.putIfAbsent(field.getName(), field);
          }
        }
      }
      return fields;
    }
  };

  private PrivateFields() {}

  /** Null if the holder is null or has no such field, so that reads can be chained. */
  static @Nullable Object read(@Nullable Object holder, String name) {
    Field field = holder == null ? null : BY_NAME.get(holder.getClass()).get(name);
    try {
      return field == null ? null : field.get(holder);
    } catch (IllegalAccessException e) {
      return null;
    }
  }
}
