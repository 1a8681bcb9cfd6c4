package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.agent.internal.FieldReader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a library's private fields, in a way that lets a release without them go unobserved and not fail. */
final class PrivateFields {
  private static final ClassValue<Map<String, FieldReader>> BY_NAME = new ClassValue<>() {
    @Override
    protected Map<String, FieldReader> computeValue(Class<?> holder) {
      Map<String, FieldReader> fields = new HashMap<>();
      for (Class<?> type = holder; type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
            fields.putIfAbsent(field.getName(), new FieldReader(field));
          }
        }
      }
      return fields;
    }
  };

  private PrivateFields() {}

  /** Null if the holder is null or has no such field, so that reads can be chained. */
  static @Nullable Object read(@Nullable Object holder, String name) {
    if (holder == null) {
      return null;
    }
    FieldReader field = BY_NAME.get(holder.getClass()).get(name);
    return field == null ? null : field.read(holder);
  }
}
