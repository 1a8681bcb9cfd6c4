package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An object as a map from paths to values, in which the order of a list's items makes no difference. */
public final class FlatFields {
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d)?(\\.\\d+)?(Z|[-+]\\d\\d:\\d\\d)?");
  /** What the cluster hands out, and what tools note for themselves. */
  private static final Pattern BOOKKEEPING = Pattern.compile("clusterIPs|nodePort|healthCheckNodePort|volumeName"
      + "|nodeName|uid|creationTimestamp|observedGeneration|resourceVersion|javaoperatorsdk\\.io/.*"
      + "|(kubectl|deployment|pv|volume|volume\\.beta|batch)\\.kubernetes\\.io/.*|deprecated\\..*|controller-uid");
  private static final Pattern AMOUNT = Pattern.compile(".*(\\.limits\\.|\\.requests\\.|\\.hard\\.|sizeLimit).*");
  private static final Pattern ITEM = Pattern.compile("\\[.*?](?=\\.|\\[|$)");
  private static final Pattern MAP = Pattern.compile(
      "\\.(labels|annotations|data|binaryData|selector|nodeSelector|env|resources|volumes|ports|affinity|rules)\\b");
  private static final List<String> ITEM_KEYS = List.of("name", "type", "mountPath", "key", "host", "path", "port");
  private static final int LONGEST_SHOWN = 120;

  private FlatFields() {}

  /** All but its status, and of its metadata only the labels, annotations and owners. */
  static SortedMap<String, String> ofContent(JsonObject object) {
    SortedMap<String, String> fields = new TreeMap<>();
    JsonObject metadata = object.object("metadata");
    collect("", object.without("status").without("metadata").without("apiVersion").without("kind"), fields);
    collect(".metadata.labels", metadata.object("labels"), fields);
    collect(".metadata.annotations", metadata.object("annotations"), fields);
    for (OwnerReference owner : Metadata.owners(object)) {
      fields.put(".metadata.ownerReferences[" + owner.kind() + "]", owner.name());
    }
    fields.remove(".spec.clusterIP", object.object("spec").array("clusterIPs").texts().stream()
        .filter(address -> !address.equals("None")).findFirst().orElse(""));
    return fields;
  }

  /** One part of an object, such as its {@code spec}. */
  public static SortedMap<String, String> of(String name, JsonObject object) {
    SortedMap<String, String> fields = new TreeMap<>();
    collect("." + name, object.object(name), fields);
    return fields;
  }

  /** The paths at which the two differ, in order. */
  static List<String> differing(Map<String, String> one, Map<String, String> other) {
    SortedSet<String> paths = new TreeSet<>(one.keySet());
    paths.addAll(other.keySet());
    return paths.stream().filter(path -> !areSame(path, one.get(path), other.get(path))).toList();
  }

  /** An amount is the same in any spelling. */
  static boolean areSame(String path, @Nullable String one, @Nullable String other) {
    if (one == null || other == null || one.equals(other) || !AMOUNT.matcher(path).matches()) {
      return Objects.equals(one, other);
    }
    try {
      return Quantities.parse(one).compareTo(Quantities.parse(other)) == 0;
    } catch (IllegalArgumentException notAnAmount) {
      return false;
    }
  }

  /** The path without what tells a list's items apart. */
  static String shape(String path) {
    return ITEM.matcher(path).replaceAll("");
  }

  /** What equal findings share of a path: it ends before the keys of a map. */
  static String family(String path) {
    String shape = shape(path);
    Matcher map = MAP.matcher(shape);
    return map.find() ? shape.substring(0, map.end()) : shape;
  }

  /** Words a value, or the first line of it that the other lacks. No line is cut, so a secret in one can be masked. */
  static String shown(@Nullable String value, @Nullable String other) {
    if (value == null) {
      return "no value";
    }
    Set<String> shared = other == null ? Set.of() : other.lines().collect(Collectors.toSet());
    String line = value.lines().filter(it -> !shared.contains(it)).findFirst().orElse("");
    if (line.length() > LONGEST_SHOWN || (line.isEmpty() && !value.isEmpty())) {
      return "a text of " + value.length() + " characters";
    }
    return (line.equals(value) ? "" : "a text with the line ") + '"' + line + '"';
  }

  private static void collect(String path, Json value, Map<String, String> fields) {
    switch (value) {
      case JsonObject object -> {
        for (int i = 0; i < object.size(); i++) {
          if (!BOOKKEEPING.matcher(object.nameAt(i)).matches()) {
            collect(path + "." + object.nameAt(i), object.valueAt(i), fields);
          }
        }
      }
      case JsonArray list -> collectItems(path, list, fields);
      case Json.Text(String text) -> fields.put(path, timeless(text));
      case Json.Null _ -> fields.remove(path);
      default -> fields.put(path, value.toString());
    }
  }

  private static void collectItems(String path, JsonArray list, Map<String, String> fields) {
    List<JsonObject> objects = list.objects();
    if (objects.size() < list.size()) {
      Map<String, Integer> counts = new HashMap<>();
      for (Json item : list.items()) {
        String text = item instanceof Json.Text(String it) ? timeless(it) : item.toString();
        int count = counts.merge(text, 1, Integer::sum);
        fields.put(path + "[" + text + (count == 1 ? "" : " #" + count) + "]", text);
      }
      return;
    }
    String key = ITEM_KEYS.stream().filter(it -> tellsApart(it, objects)).findFirst().orElse("");
    List<JsonObject> sorted = objects.stream().sorted(Comparator.comparing(JsonObject::toString)).toList();
    for (int i = 0; i < sorted.size(); i++) {
      JsonObject item = sorted.get(i);
      String name =
          item.get(key) instanceof Json.Text(String text) ? text : key.isEmpty() ? "#" + i : "" + item.get(key);
      // The token that admission gives each Pod has a name of its own.
      if (!name.startsWith("kube-api-access-")) {
        collect(path + "[" + name + "]", item, fields);
      }
    }
  }

  private static boolean tellsApart(String key, List<JsonObject> items) {
    return items.stream().map(item -> item.get(key)).filter(Objects::nonNull).distinct().count() == items.size();
  }

  private static String timeless(String text) {
    return text.indexOf(':') < 0 ? text : TIME.matcher(text).replaceAll("<time>");
  }
}
