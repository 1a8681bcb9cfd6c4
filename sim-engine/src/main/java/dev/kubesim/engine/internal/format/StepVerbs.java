package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.PatchBody;
import dev.kubesim.engine.scenario.Replacement;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the records of {@link Step} map onto a scenario file's verbs and keys. */
final class StepVerbs {
  /** {@code expect} has two records; every other verb has one. */
  static final Map<String, List<Class<?>>> RECORDS = records(Step.class)
      .collect(Collectors.groupingBy(StepVerbs::verb, LinkedHashMap::new, Collectors.toList()));

  private static final Map<Class<?>, JsonObject> SCHEMAS = Map.of(String.class, Types.TEXT, int.class, Types.COUNT,
      OptionalInt.class, Types.COUNT, boolean.class, Types.FLAG, Duration.class, Types.DURATION, List.class,
      Types.TEXTS,
      SortedMap.class, Types.TEXT_MAP);

  private static final ClassValue<List<String>> KEYS = new ClassValue<>() {
    @Override
    protected List<String> computeValue(Class<?> step) {
      return Stream.of(step.getRecordComponents()).flatMap(component -> keys(component).names().stream()).toList();
    }
  };

  private StepVerbs() {}

  private static Stream<Class<?>> records(Class<?> type) {
    return type.isRecord() ? Stream.of(type) : Stream.of(type.getPermittedSubclasses()).flatMap(StepVerbs::records);
  }

  static String verb(Class<?> type) {
    String name = (type == Step.ExpectRefused.class ? Step.Expect.class : type).getSimpleName();
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /** A component's keys. Most have one, their name, but a few spread over the step's mapping. */
  static Keys keys(RecordComponent component) {
    Class<?> type = component.getType();
    String name = component.getName();
    if (type == Target.class) {
      return Keys.NONE.required("target", Types.TEXT, "KIND/NAME, or a kind with a selector or a limit")
          .optional("namespace", Types.TEXT, "").optional("selector", Types.TEXT, "")
          .optional("limit", Types.COUNT, "");
    } else if (type == PatchBody.class) {
      return Keys.NONE.optional("merge", Types.OBJECT, "").optional("strategic", Types.OBJECT, "").optional("json",
          Types.listOf(Types.OBJECT), "");
    } else if (type == Check.class) {
      return Grammar.CHECK;
    } else if (type == Replacement.class) {
      return Grammar.CODE;
    } else if (type == Origin.class) {
      return Keys.NONE;
    } else if (name.equals("manifests")) {
      return Keys.NONE.required(name, Types.MANIFESTS, "A path, an object, or a list of those");
    } else if (component.getDeclaringRecord() == Step.Generate.class) {
      // Any value in one of its steps may be a $(NAME).
      return Keys.NONE.optional(name, name.equals("values")
          ? Types.mapOf(Grammar.VALUES.schema())
          : name.equals("steps") ? Types.listOf(Types.OBJECT) : Types.anyOf(Types.COUNT, Types.listOf(Types.COUNT)),
          "");
    }
    boolean required =
        type == String.class || type == int.class || type == Duration.class || Step.class.isAssignableFrom(type);
    JsonObject schema = schema(type == Optional.class ? held(component) : type);
    return required ? Keys.NONE.required(name, schema, "") : Keys.NONE.optional(name, schema, "");
  }

  /** What an optional component holds. */
  static Class<?> held(RecordComponent component) {
    return (Class<?>) ((ParameterizedType) component.getGenericType()).getActualTypeArguments()[0];
  }

  private static JsonObject schema(Class<?> type) {
    return type.isEnum()
        ? Types.choice(Stream.of((Enum<?>[]) type.getEnumConstants()).map(StepVerbs::label))
        : SCHEMAS.getOrDefault(type, Grammar.STEP);
  }

  static List<String> keys(Class<?> type) {
    return KEYS.get(type);
  }

  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
