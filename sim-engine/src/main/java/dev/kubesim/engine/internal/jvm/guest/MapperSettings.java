package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.agent.internal.FieldReader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * All that a Jackson mapper has been set to do, as one flat list that is read from its fields. Two mappers with equal
 * lists build the same deserialisers.
 */
record MapperSettings(List<@Nullable Object> values) {
  private static final String JACKSON = "com.fasterxml.jackson.";
  private static final int MOST_PARTS = 1000;
  /** No transient field of Jackson's bears on how a deserialiser of a model is built. */
  private static final ClassValue<List<FieldReader>> FIELDS = new ClassValue<>() {
    @Override
    protected List<FieldReader> computeValue(Class<?> type) {
      List<FieldReader> fields = new ArrayList<>();
      for (Class<?> owner = type; owner.getName().startsWith(JACKSON); owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
            field.setAccessible(true);
            fields.add(new FieldReader(field));
          }
        }
      }
      return fields;
    }
  };

  /** Empty if they hold anything but Jackson's own parts and plain values, such as a module of the application. */
  static Optional<MapperSettings> of(Object config, Object factory) {
    Reader reader = new Reader();
    return reader.read(config) && reader.read(factory)
        ? Optional.of(new MapperSettings(reader.values))
        : Optional.empty();
  }

  private static final class Reader {
    private final List<@Nullable Object> values = new ArrayList<>();
    private final List<Object> parts = new ArrayList<>();

    /** A part that has been read already. */
    private record Again(int part) {}

    boolean read(@Nullable Object value) {
      if (value == null) {
        return values.add(null);
      }
      Class<?> type = value.getClass();
      if (value instanceof Class<?> named) {
        return values.add(named) && (named.getClassLoader() == null || named.getName().startsWith(JACKSON));
      } else if (value instanceof Object[] array) {
        return readAll(Arrays.asList(array));
      } else if (type.getName().startsWith(JACKSON)) {
        return value instanceof Enum ? values.add(value) : readPart(value);
      } else if (type.getClassLoader() != null) {
        return false;
      }
      return switch (value) {
        case Map<?, ?> map -> readAll(map.keySet()) && readAll(map.values());
        case Collection<?> items -> readAll(items);
        case TimeZone zone -> values.add(zone.getID());
        case String _,Integer _,Long _,Character _,Boolean _,Enum<?> _,Locale _,DateTimeFormatter _ ->
          values.add(value);
        default -> false;
      };
    }

    private boolean readAll(Collection<?> items) {
      return values.add(items.size()) && items.stream().allMatch(this::read);
    }

    @SuppressWarnings("ReferenceEquality") // Parts refer back to each other.
    private boolean readPart(Object part) {
      for (int i = 0; i < parts.size(); i++) {
        if (parts.get(i) == part) {
          return values.add(new Again(i));
        }
      }
      parts.add(part);
      values.add(part.getClass());
      boolean isCache = part.getClass().getSimpleName().equals("LRUMap");
      return parts.size() <= MOST_PARTS
          && (isCache || FIELDS.get(part.getClass()).stream().allMatch(field -> read(field.read(part))));
    }
  }
}
