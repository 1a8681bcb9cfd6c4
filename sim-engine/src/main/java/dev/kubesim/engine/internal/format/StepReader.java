package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.JsonArray;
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
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one entry of {@code spec.steps}, going by the components of its record. */
final class StepReader {
  private static final List<String> VERBS = StepVerbs.RECORDS.keySet().stream().sorted().toList();
  private static final Pattern TARGET = Pattern.compile("([^/\\s]+)(?:/([^/\\s]+))?");

  private final ManifestReader manifests;
  private final Origin origin;

  private StepReader(ManifestReader manifests, Origin origin) {
    this.manifests = manifests;
    this.origin = origin;
  }

  static Step read(Value step, ManifestReader manifests) {
    return new StepReader(manifests, step.origin()).step(step);
  }

  private Step step(Value step) {
    if (!(step instanceof Value.Mapping mapping)) {
      throw step.mustBe("a verb with its value, such as \"settle: {}\"");
    }
    String verb = step.withOnly(VERBS).oneOf(VERBS);
    Value value = Objects.requireNonNull(mapping.fields().get(verb)).value();
    Class<?> type = verb.equals("expect")
        ? value.find("refused").isPresent() ? Step.ExpectRefused.class : Step.Expect.class
        : Objects.requireNonNull(StepVerbs.RECORDS.get(verb)).getFirst();
    RecordComponent[] components = type.getRecordComponents();
    if (value.isNull() && components[0].getType() != Origin.class && components[0].getType() != Optional.class) {
      throw step.error(Wording.quote(verb) + " needs a value");
    }
    Value settings = inFull(value, components[0]).withOnly(StepVerbs.keys(type));
    if (type == Step.Generate.class) {
      return Templates.read(settings, manifests, origin);
    }
    Object[] arguments = Stream.of(components).map(component -> component(component, settings)).toArray();
    try {
      return (Step) type.getConstructor(Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
          .newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof IllegalArgumentException refusal) {
        throw value.error(String.valueOf(refusal.getMessage()));
      }
      throw new SimulatorBug("cannot make a " + type, e);
    }
  }

  /** A step's first key may be left out when it is the only one, as in {@code apply: shop.yaml}. */
  private static Value inFull(Value value, RecordComponent first) {
    if (value.isNull()) {
      return new Value.Mapping(Map.of(), value.place());
    }
    boolean isShort = switch (first.getName()) {
      case "origin" -> false;
      case "manifests" -> !(value instanceof Value.Mapping mapping)
          || StepVerbs.keys(first.getDeclaringRecord()).stream().noneMatch(mapping.fields()::containsKey)
          || mapping.fields().containsKey("kind");
      case "step" -> value.find("step").isEmpty();
      case "duration" -> value.find("duration").isEmpty();
      default -> !(value instanceof Value.Mapping) && first.getType() != Check.class;
    };
    if (!isShort) {
      return value;
    }
    String key = StepVerbs.keys(first.getDeclaringRecord()).getFirst();
    return new Value.Mapping(Map.of(key, new Value.Field(key, value)), value.place());
  }

  private Object component(RecordComponent component, Value settings) {
    Class<?> type = component.getType();
    String key = component.getName();
    Optional<Value> given = settings.find(key);
    if (type == Origin.class) {
      return origin;
    } else if (type == Target.class) {
      return target(settings);
    } else if (type == PatchBody.class) {
      return patch(settings);
    } else if (type == Replacement.class) {
      return ReplacementForm.read(settings, manifests.source());
    } else if (type == Check.class) {
      return CheckReader.read(settings, origin);
    } else if (key.equals("manifests")) {
      return manifests(settings.require(key), component.getDeclaringRecord());
    } else if (type == Optional.class) {
      return given.map(value -> required(StepVerbs.held(component), key, value));
    } else if (type == OptionalInt.class) {
      return given.stream().mapToInt(Value::asCount).findFirst();
    } else if (type == boolean.class) {
      return given.map(Value::asBoolean).orElse(false);
    } else if (type == List.class) {
      return settings.list(key).stream().map(Value::asText).toList();
    } else if (type == SortedMap.class) {
      return ControllerReader.textMap(settings, key);
    } else if (type.isEnum()) {
      Enum<?>[] constants = (Enum<?>[]) type.getEnumConstants();
      return given.<Enum<?>>map(value -> Names.choice(value, key, constants, StepVerbs::label)).orElse(constants[0]);
    }
    return required(type, key, settings.require(key));
  }

  private Object required(Class<?> type, String key, Value value) {
    if (type == String.class) {
      return key.equals("namespace") ? Names.dnsLabel(value) : value.asText();
    } else if (type == int.class) {
      return value.asCount();
    } else if (type == Duration.class) {
      return Durations.read(value);
    }
    Step inner = step(value);
    if (!type.isInstance(inner)) {
      throw value.error(Wording.quote(StepVerbs.verb(inner.getClass()))
          + (type == Step.Command.class ? " has no dry run" : " makes no request, so nothing can refuse it"));
    }
    return inner;
  }

  private List<Manifest> manifests(Value value, Class<?> step) {
    List<Manifest> objects = step == Step.Replace.class ? manifests.readKeepingVersion(value) : manifests.read(value);
    if (objects.isEmpty()) {
      throw value.error(Wording.quote(StepVerbs.verb(step)) + " needs at least one object");
    }
    return objects;
  }

  private static Target target(Value settings) {
    Value value = settings.require("target");
    Matcher parts = TARGET.matcher(value.asText());
    boolean selects = settings.find("selector").isPresent() || settings.find("limit").isPresent();
    if (!parts.matches() || selects != (parts.group(2) == null)) {
      throw value.mustBe(selects ? "a kind alone, with a selector or a limit" : "KIND/NAME, such as webapp/shop");
    }
    return selects
        ? new Target.Selected(parts.group(1), settings.find("selector").map(Names::selector).orElse(""),
            settings.find("limit").stream().mapToInt(limit -> limit.asInt(1, Integer.MAX_VALUE)).findFirst(),
            Names.namespaceOf(settings))
        : new Target.Named(parts.group(1), parts.group(2), Names.namespaceOf(settings));
  }

  private static PatchBody patch(Value settings) {
    String form = settings.oneOf(List.of("merge", "strategic", "json"));
    Value patch = settings.require(form);
    return switch (form) {
      case "merge" -> new PatchBody.Merge(patch.asObject());
      case "strategic" -> new PatchBody.Strategic(patch.asObject());
      default -> new PatchBody.Operations(JsonArray.copyOf(patch.asList().stream().map(Value::asObject).toList()));
    };
  }
}
