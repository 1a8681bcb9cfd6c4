package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one entry of {@code spec.steps}. */
final class StepReader {
  private static final List<String> VERBS = List.of("apply", "settle", "scale", "patch", "wait", "restart", "delete");
  private static final Pattern TARGET = Pattern.compile("([^/\\s]+)/([^/\\s]+)");

  private StepReader() {}

  static Step read(Value step, ManifestReader manifests) {
    if (!(step instanceof Value.Mapping)) {
      throw step.mustBe("a verb with its value, such as \"settle: {}\"");
    }
    String verb = step.withOnly(VERBS).oneOf(VERBS);
    Origin origin = step.origin();
    if (verb.equals("settle") || verb.equals("restart")) {
      step.find(verb).ifPresent(Value::withOnly);
      return verb.equals("settle") ? new Step.Settle(origin) : new Step.Restart(origin);
    }
    Value value = step.find(verb).orElseThrow(() -> step.error(Wording.quote(verb) + " needs a value"));
    return switch (verb) {
      case "apply" -> {
        List<Manifest> objects = manifests.read(value);
        if (objects.isEmpty()) {
          throw value.error("\"apply\" needs at least one object");
        }
        yield new Step.Apply(objects, origin);
      }
      case "scale" -> new Step.Scale(targetOf(value.withOnly("target", "namespace", "replicas")),
          value.require("replicas").asCount(), origin);
      case "patch" -> new Step.Patch(targetOf(value.withOnly("target", "namespace", "merge")),
          value.require("merge").asObject(), origin);
      case "wait" -> new Step.Wait(Durations.read(value), origin);
      default -> new Step.Delete(
          value instanceof Value.Mapping ? targetOf(value.withOnly("target", "namespace")) : target(value, "default"),
          origin);
    };
  }

  private static Target targetOf(Value settings) {
    return target(settings.require("target"), Names.namespaceOf(settings));
  }

  private static Target target(Value value, String namespace) {
    Matcher parts = TARGET.matcher(value.asText());
    if (!parts.matches()) {
      throw value.mustBe("KIND/NAME, such as webapp/shop");
    }
    return new Target(parts.group(1), parts.group(2), namespace);
  }
}
