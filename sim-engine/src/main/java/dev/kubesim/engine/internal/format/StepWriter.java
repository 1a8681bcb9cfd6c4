package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.internal.syntax.GoDuration;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.PatchBody;
import dev.kubesim.engine.scenario.Replacement;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import dev.kubesim.runtime.SimulatorBug;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;

/** The reverse of {@link StepReader}, with every key written out. */
final class StepWriter {
  private final BiFunction<String, List<Manifest>, Json> manifests;

  /** {@code manifests} writes a list of them, given its JSON pointer. */
  StepWriter(BiFunction<String, List<Manifest>, Json> manifests) {
    this.manifests = manifests;
  }

  JsonObject write(String pointer, Step step) {
    String verb = StepVerbs.verb(step.getClass());
    if (step instanceof Step.Generate generate) {
      return JsonObject.EMPTY.with(verb, Templates.write(generate));
    }
    JsonObject.Builder settings = JsonObject.builder();
    for (RecordComponent component : step.getClass().getRecordComponents()) {
      try {
        put(settings, pointer + "/" + verb, component.getName(), component.getAccessor().invoke(step));
      } catch (ReflectiveOperationException e) {
        throw new SimulatorBug("cannot read " + component, e);
      }
    }
    return JsonObject.EMPTY.with(verb, settings.build());
  }

  private void put(JsonObject.Builder settings, String pointer, String key, Object value) {
    switch (value) {
      case Origin _ -> {
        // The document keeps origins apart.
      }
      case Target.Named named -> settings.put("target", named.toString()).put("namespace", named.namespace());
      case Target.Selected selected -> {
        settings.put("target", selected.resource()).put("namespace", selected.namespace()).put("selector",
            selected.selector());
        put(settings, pointer, "limit", selected.limit());
      }
      case PatchBody.Merge merge -> settings.put("merge", merge.patch());
      case PatchBody.Strategic strategic -> settings.put("strategic", strategic.patch());
      case PatchBody.Operations operations -> settings.put("json", operations.patch());
      case Replacement replacement -> settings.putAll(ReplacementForm.write(replacement));
      case Check check -> settings.putAll(ScenarioWriter.check(check));
      case Step inner -> settings.put(key, write(pointer + "/" + key, inner));
      case Optional<?> optional -> optional.ifPresent(present -> put(settings, pointer, key, present));
      case OptionalInt optional -> optional.ifPresent(present -> settings.put(key, Json.of(present)));
      case List<?> list when key.equals("manifests") ->
        settings.put(key, manifests.apply(pointer + "/" + key, list.stream().map(Manifest.class::cast).toList()));
      case List<?> list -> settings.put(key, JsonArray.ofTexts(list.stream().map(String.class::cast).toList()));
      case Map<?, ?> map -> settings.put(key, ScenarioWriter.textMap(map));
      case Integer number -> settings.put(key, Json.of(number));
      case Boolean flag -> settings.put(key, Json.of(flag));
      case Duration duration -> settings.put(key, GoDuration.format(duration));
      case Enum<?> constant -> settings.put(key, StepVerbs.label(constant));
      default -> settings.put(key, (String) value);
    }
  }
}
