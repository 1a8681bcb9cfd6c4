package dev.kubesim.engine.internal.guest;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reads a library's private fields, in a way that lets a release without them go unobserved and not fail. */
final class Fields {
  private Fields() {}

  /** Null if the holder is null or has no such field, so that reads can be chained. */
  static @Nullable Object read(@Nullable Object holder, String name) {
    for (Class<?> type = holder == null ? null : holder.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name) && field.trySetAccessible()) {
          try {
            return field.get(holder);
          } catch (IllegalAccessException e) {
            return null;
          }
        }
      }
    }
    return null;
  }
}
