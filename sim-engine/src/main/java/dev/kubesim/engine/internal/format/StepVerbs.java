package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.PatchBody;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the records of {@link Step} map onto a scenario file's verbs and keys. */
final class StepVerbs {
  /** {@code expect} has two records; every other verb has one. */
  static final Map<String, List<Class<?>>> RECORDS = records(Step.class)
      .collect(Collectors.groupingBy(StepVerbs::verb, LinkedHashMap::new, Collectors.toList()));

  private StepVerbs() {}

  private static Stream<Class<?>> records(Class<?> type) {
    return type.isRecord() ? Stream.of(type) : Stream.of(type.getPermittedSubclasses()).flatMap(StepVerbs::records);
  }

  static String verb(Class<?> type) {
    String name = (type == Step.ExpectRefused.class ? Step.Expect.class : type).getSimpleName();
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /** A component's keys. Most have one, their name, but a few spread over the step's mapping. */
  static List<String> keys(RecordComponent component) {
    if (component.getType() == Target.class) {
      return List.of("target", "namespace", "selector", "limit");
    }
    if (component.getType() == PatchBody.class) {
      return List.of("merge", "strategic", "json");
    }
    if (component.getType() == Check.class) {
      return CheckReader.KEYS;
    }
    return component.getType() == Origin.class ? List.of() : List.of(component.getName());
  }

  static List<String> keys(Class<?> type) {
    return Stream.of(type.getRecordComponents()).flatMap(component -> keys(component).stream()).toList();
  }

  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
