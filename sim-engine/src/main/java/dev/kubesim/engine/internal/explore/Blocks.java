package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.Excuses;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes up whole values for a schema: a block with its main fields, an item of a list, or an entry of a map. */
final class Blocks {
  private static final int DEEPEST = 6;
  /** A block with no more fields than this gets them all. */
  private static final int SMALL = 4;
  private static final Pattern MAIN_FIELD =
      Pattern.compile("enabled?|create|name|value|key|host(name)?|image|port|size|limits|requests|labels|annotations");
  /** Values of Kubernetes' own types, whose rules a CRD's schema does not show. By the name of the field. */
  private static final JsonObject KNOWN = Json.parseObject("""
      {"tolerations": {"key": "dedicated", "operator": "Equal", "value": "extra1", "effect": "NoSchedule"},
       "env": {"name": "EXTRA1", "value": "on"},
       "volumes": {"name": "extra1", "emptyDir": {}},
       "initContainers": {"name": "extra1", "image": "extra:1"},
       "sidecars": {"name": "extra1", "image": "extra:1"},
       "imagePullSecrets": {"name": "extra1"},
       "nodeSelector": {"kubernetes.io/os": "linux"},
       "securityContext": {"runAsUser": 1000},
       "podSecurityContext": {"runAsUser": 1000},
       "resources": {"requests": {"cpu": "0.5", "memory": "1024Mi"}, "limits": {"cpu": "1000m", "memory": "2048Mi"}},
       "affinity": {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1,
         "preference": {"matchExpressions": [{"key": "disk", "operator": "Exists"}]}}]}}}""");

  private Blocks() {}

  static boolean isMap(JsonObject schema) {
    return schema.get("additionalProperties") instanceof JsonObject;
  }

  /** Empty if the schema allows nothing that can be made up. */
  static Optional<Candidate> of(String name, JsonObject schema) {
    return of(name, schema, 0);
  }

  private static Optional<Candidate> of(String name, JsonObject schema, int depth) {
    if (depth > DEEPEST) {
      return Optional.empty();
    }
    if (schema.text("type").equals("array")) {
      return of(name, schema.object("items"), depth + 1)
          .map(item -> new Candidate(JsonArray.of(item.value()), item.sense()));
    }
    if (!schema.text("type").equals("object")) {
      return Scalars.of(name, schema.without("default"), null).stream().findFirst();
    }
    JsonObject known = KNOWN.object(name);
    if (!known.isEmpty() && (isMap(schema)
        ? name.equals("nodeSelector")
        : known.names().stream().allMatch(schema.object("properties")::has))) {
      return Optional.of(Candidate.meaningful(known));
    }
    if (isMap(schema)) {
      String key = keysFor(name).getFirst();
      return entry(name, key, schema).map(it -> new Candidate(JsonObject.EMPTY.with(key, it.value()), it.sense()));
    }
    return Optional.of(block(schema, depth, false));
  }

  /** With {@code bare}, it has only what is required. */
  static Candidate block(JsonObject schema, int depth, boolean bare) {
    JsonObject properties = schema.object("properties").sorted();
    List<String> required = schema.array("required").texts();
    JsonObject.Builder fields = JsonObject.builder();
    Candidate.Sense sense = Candidate.Sense.MEANINGFUL;
    for (String name : properties.names()) {
      boolean wanted = !bare && (MAIN_FIELD.matcher(name).matches() || (properties.size() <= SMALL && depth < 2))
          && !name.endsWith("From") && !Excuses.HANDS_OFF.matcher(name).find();
      Candidate field =
          required.contains(name) || wanted ? of(name, properties.object(name), depth + 1).orElse(null) : null;
      if (field != null) {
        fields.put(name, field.value());
        sense = sense.and(field.sense());
      }
    }
    return new Candidate(fields.build(), sense);
  }

  /** The keys to try in a map of this name. */
  static List<String> keysFor(String name) {
    if (name.matches("limits|requests|hard")) {
      return List.of("memory", "cpu");
    }
    return name.matches("(?i).*env.*")
        ? List.of("EXTRA", "extra", "other")
        : List.of("extra", "other", "example.com/team");
  }

  static Optional<Candidate> entry(String map, String key, JsonObject schema) {
    JsonObject values = schema.object("additionalProperties");
    return of(isTagged(map) ? "value" : key, values, 1)
        .map(it -> isTagged(map) ? Candidate.meaningful(it.value()) : it);
  }

  /** Whether a map of this name takes any word as a value. */
  static boolean isTagged(String name) {
    return name.matches("(?i).*(labels|annotations)");
  }
}
