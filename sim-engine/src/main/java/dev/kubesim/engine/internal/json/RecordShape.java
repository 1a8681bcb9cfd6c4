package dev.kubesim.engine.internal.json;

import dev.kubesim.runtime.SimulatorBug;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The parts of a record; or of a class with a constructor that takes its fields in order, but for transient ones. */
record RecordShape(List<Field> fields, Constructor<?> constructor) {
  private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
    @Override
    protected RecordShape computeValue(Class<?> type) {
      List<Field> fields = new ArrayList<>();
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          fields.add(field);
        }
      }
      try {
        Constructor<?> constructor =
            type.getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        fields.forEach(field -> field.setAccessible(true));
        return new RecordShape(fields, constructor);
      } catch (NoSuchMethodException e) {
        throw new SimulatorBug(type.getName() + " has no JSON form: no constructor takes its fields", e);
      }
    }
  };

  private static final ClassValue<Map<String, Class<?>>> CASES = new ClassValue<>() {
    @Override
    protected Map<String, Class<?>> computeValue(Class<?> type) {
      Map<String, Class<?>> cases = new LinkedHashMap<>();
      for (Class<?> permitted : type.getPermittedSubclasses()) {
        cases.putAll(hasCases(permitted) ? get(permitted) : Map.of(caseName(permitted), permitted));
      }
      return cases;
    }
  };

  static RecordShape of(Class<?> type) {
    return SHAPES.get(type);
  }

  static boolean hasCases(Class<?> type) {
    return type.isSealed() && type.isInterface();
  }

  /** What a sealed interface may be, by name. */
  static Map<String, Class<?>> cases(Class<?> type) {
    return CASES.get(type);
  }

  static String caseName(Class<?> type) {
    return type.getName().substring(type.getPackageName().length() + 1).replace('$', '.');
  }
}
