package dev.kubesim.engine.internal.secret;

import dev.kubesim.runtime.SimulatorBug;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the texts in a tree of records. It goes by reflection, so that a new component cannot be forgotten. */
final class RecordTexts {
  /** Components that other code looks things up by, or that hold nothing that a controller or a manifest said. */
  private static final Set<String> LEFT_ALONE =
      Set.of("check", "judged", "notApplicable", "traceDigest", "plan", "health", "saved", "group");

  private record Shape(List<RecordComponent> components, Constructor<?> constructor) {}

  private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
    @Override
    protected Shape computeValue(Class<?> type) {
      try {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        Constructor<?> constructor =
            type.getDeclaredConstructor(components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        components.forEach(component -> component.getAccessor().setAccessible(true));
        return new Shape(components, constructor);
      } catch (NoSuchMethodException e) {
        throw new SimulatorBug("every record has a canonical constructor", e);
      }
    }
  };

  private RecordTexts() {}

  /** The keys of maps stay as they are. */
  @SuppressWarnings("unchecked") // Each case makes a value of the interface or record that it was given.
  static <T> T map(T value, UnaryOperator<String> change) {
    return (T) switch (value) {
      case String text -> change.apply(text);
      case Record record -> components(record, change);
      case Optional<?> optional -> optional.map(present -> map(present, change));
      case List<?> list -> each(list.stream(), change).toList();
      case Set<?> set -> each(set.stream(), change).collect(Collectors.toCollection(() -> set instanceof SortedSet
          ? new TreeSet<>(((SortedSet<Object>) set).comparator())
          : new LinkedHashSet<>()));
      case Map<?, ?> map -> {
        Map<Object, Object> copy =
            map instanceof SortedMap ? new TreeMap<>((SortedMap<Object, Object>) map) : new LinkedHashMap<>(map);
        copy.replaceAll((_, entry) -> map(entry, change));
        yield copy;
      }
      default -> value;
    };
  }

  private static Stream<Object> each(Stream<?> items, UnaryOperator<String> change) {
    return items.map(item -> map(item, change));
  }

  private static Object components(Record record, UnaryOperator<String> change) {
    Shape shape = SHAPES.get(record.getClass());
    @Nullable
    Object[] values = new Object[shape.components().size()];
    try {
      for (int i = 0; i < values.length; i++) {
        RecordComponent component = shape.components().get(i);
        Object value = component.getAccessor().invoke(record);
        values[i] = value == null || LEFT_ALONE.contains(component.getName()) ? value : map(value, change);
      }
      return shape.constructor().newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new SimulatorBug("cannot copy a " + record.getClass().getName(), e);
    }
  }
}
