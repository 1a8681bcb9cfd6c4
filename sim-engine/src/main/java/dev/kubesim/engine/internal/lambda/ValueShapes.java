package dev.kubesim.engine.internal.lambda;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks into a test's values. Those of libraries, such as loggers and mappers, are known only by their class. */
final class ValueShapes {
  private static final int DEEPEST = 8;

  private final OwnClasses classes;

  ValueShapes(OwnClasses classes) {
    this.classes = classes;
  }

  /** Equal for values with the same content, even if different loaders have defined their classes. */
  String describe(@Nullable Object value) {
    return describe(value, DEEPEST);
  }

  private String describe(@Nullable Object value, int depth) {
    if (value == null || depth == 0 || value.getClass().isHidden()) {
      return value == null ? "null" : "something";
    }
    boolean isPlain = value instanceof CharSequence || value instanceof Number || value instanceof AtomicBoolean
        || value instanceof Enum || (value instanceof Comparable && value.getClass().getModule().isNamed());
    if (isPlain || value instanceof Class) {
      return value.toString();
    }
    List<String> parts = new ArrayList<>();
    parts(value).forEach(part -> parts.add(describe(part, depth - 1)));
    if (value instanceof Map || (value instanceof Collection && !(value instanceof List))) {
      parts.sort(null);
    }
    return value.getClass().getName() + parts;
  }

  private List<? extends @Nullable Object> parts(Object value) {
    return switch (value) {
      case Collection<?> items -> new ArrayList<>(items);
      case Map<?, ?> map -> new ArrayList<>(map.entrySet());
      case Map.Entry<?, ?> entry -> Arrays.asList(entry.getKey(), entry.getValue());
      case Optional<?> optional -> optional.stream().toList();
      case AtomicReference<?> reference -> Optional.ofNullable(reference.get()).stream().toList();
      case ThreadLocal<?> local -> Optional.ofNullable(local.get()).stream().toList();
      default -> value.getClass().isArray()
          ? IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList()
          : fields(value);
    };
  }

  private List<@Nullable Object> fields(Object value) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Class<?> type = value.getClass(); isOwn(type) || isModel(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
          try {
            values.add(field.get(value));
          } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
          }
        }
      }
    }
    return values;
  }

  private boolean isOwn(Class<?> type) {
    return classes.model(OwnClasses.nameOf(type)).isPresent();
  }

  private static boolean isModel(Class<?> type) {
    return type.getName().startsWith("io.fabric8.kubernetes.api.model.") || type.getName().endsWith(".CustomResource");
  }

  /** Whether it is there to be filled in or counted up, as a test's spy is. */
  boolean isCollector(@Nullable Object value) {
    if (value == null || isModel(Objects.requireNonNullElse(value.getClass().getSuperclass(), Object.class))) {
      return false;
    }
    return isContainer(value) || (isOwn(value.getClass()) && fields(value).stream().anyMatch(ValueShapes::isContainer));
  }

  private static boolean isContainer(@Nullable Object value) {
    if (value == null) {
      return false;
    }
    String type = value.getClass().getName();
    boolean isEmpty = (value instanceof Collection<?> items && items.isEmpty())
        || (value instanceof Map<?, ?> map && map.isEmpty());
    return type.startsWith("java.util.concurrent.atomic.") || value instanceof StringBuilder
        || value instanceof StringBuffer || (value.getClass().isArray() && Array.getLength(value) == 1)
        || (isEmpty && !type.matches(".*(Immutable|Empty|Unmodifiable).*"));
  }
}
