package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Replacement.Environment;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads and writes a controller's {@code env}, whose entries are text or a {@code valueFrom}. */
final class EnvForm {
  private static final Pattern POD_FIELD = Pattern.compile("metadata\\.(name|namespace|uid|(labels|annotations)"
      + "\\['[^']+'])|spec\\.(nodeName|serviceAccountName)|status\\.(hostIP|podIP)s?");
  private static final Pattern RESOURCE = Pattern.compile("(limits|requests)\\.(cpu|memory|ephemeral-storage)");

  private EnvForm() {}

  static Environment read(Value owner) {
    SortedMap<String, String> values = new TreeMap<>();
    SortedMap<String, JsonObject> sources = new TreeMap<>();
    owner.find("env").ifPresent(env -> env.asMapping().fields().forEach((name, field) -> {
      if (field.value() instanceof Value.Mapping entry) {
        sources.put(name, source(entry.withOnly(List.of("valueFrom")).require("valueFrom")));
      } else {
        values.put(name, field.value().asWritten());
      }
    }));
    return new Environment(Collections.unmodifiableSortedMap(values), Collections.unmodifiableSortedMap(sources));
  }

  private static JsonObject source(Value from) {
    String form = from.withOnly(Grammar.VALUE_FROM).oneOf(Grammar.VALUE_FROM.names());
    Value reference = from.require(form);
    switch (form) {
      case "fieldRef" -> require(reference.withOnly(Grammar.FIELD_REF).require("fieldPath"), POD_FIELD,
          "a field that a Pod can give, such as metadata.name");
      case "resourceFieldRef" -> require(reference.withOnly(Grammar.RESOURCE_REF).require("resource"), RESOURCE,
          "a limit or a request, such as limits.memory");
      default -> {
        ManifestReader.string(reference.withOnly(Grammar.KEY_REF).require("name"));
        ManifestReader.string(reference.require("key"));
        reference.find("optional").ifPresent(Value::asBoolean);
      }
    }
    return from.asObject();
  }

  private static void require(Value value, Pattern allowed, String expected) {
    if (!allowed.matcher(value.asText()).matches()) {
      throw value.mustBe(expected);
    }
  }

  static JsonObject write(Environment env) {
    JsonObject.Builder written = JsonObject.builder().putAll(ScenarioWriter.textMap(env.values()));
    env.sources().forEach((name, source) -> written.put(name, JsonObject.EMPTY.with("valueFrom", source)));
    return written.build();
  }
}
