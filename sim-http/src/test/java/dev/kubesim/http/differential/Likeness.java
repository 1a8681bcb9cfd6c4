package dev.kubesim.http.differential;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Takes out of one namespace's objects what may differ between two correct clusters. docs/fidelity.md lists it. It
 * numbers template hashes as they appear, so each cluster needs one of its own for a whole sequence.
 */
final class Likeness {
  private static final Pattern UID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final int SUFFIX = 5;

  private final List<String> hashes = new ArrayList<>();

  /** An object, and the text by which it is compared. */
  record Entry(String text, JsonObject object) {}

  /** In an order that is the same in both clusters. */
  List<Entry> entries(List<JsonObject> objects) {
    for (JsonObject object : objects) {
      String name = Metadata.name(object);
      String hash = name.substring(name.lastIndexOf('-') + 1);
      if (object.text("kind").matches("ReplicaSet|ControllerRevision") && !hashes.contains(hash)) {
        hashes.add(hash);
      }
    }
    Set<String> uids = objects.stream().map(Metadata::uid).collect(Collectors.toSet());
    return objects.stream().map(object -> new Entry(text(object, objects, uids), object))
        .sorted(Comparator.comparing(Entry::text).thenComparing(it -> it.object().object("spec").text("nodeName")))
        .toList();
  }

  List<String> texts(List<JsonObject> objects) {
    return entries(objects).stream().map(Entry::text).toList();
  }

  private String text(JsonObject object, List<JsonObject> all, Set<String> uids) {
    JsonObject kept = switch (object.text("kind")) {
      case "Pod" -> pod(object);
      case "ReplicaSet" -> replicaSet(object);
      case "DaemonSet" -> object.with("nodes", JsonArray.ofTexts(nodes(all)));
      default -> Metadata.name(object).equals("kube-root-ca.crt")
          ? object.without("data").with("metadata", object.object("metadata").without("annotations"))
          : object;
    };
    String text = object.text("kind") + " " + Metadata.name(kept) + " " + value("", kept);
    for (JsonObject pod : all) {
      text = hasDrawnName(pod) ? text.replace(Metadata.name(pod), pod.object("metadata").text("generateName")) : text;
    }
    for (int i = 0; i < hashes.size(); i++) {
      text = text.replace(hashes.get(i), "<hash " + i + ">");
    }
    return UID.matcher(text).replaceAll(uid -> uids.contains(uid.group()) ? "<uid>" : "<lost uid>");
  }

  private static boolean hasDrawnName(JsonObject object) {
    String prefix = object.object("metadata").text("generateName");
    return !prefix.isEmpty() && Metadata.name(object).length() == prefix.length() + SUFFIX;
  }

  private static List<String> nodes(List<JsonObject> all) {
    Set<String> nodes = new TreeSet<>();
    all.stream().filter(it -> it.text("kind").equals("Pod") && Metadata.controller(it).isPresent())
        .forEach(pod -> nodes.add(pod.object("spec").text("nodeName")));
    return List.copyOf(nodes);
  }

  /** Which Node a Pod is on is the scheduler's choice, or that of a DaemonSet's update. */
  private static JsonObject pod(JsonObject pod) {
    JsonObject status = pod.object("status");
    boolean ready = status.array("conditions").objects().stream()
        .anyMatch(it -> it.text("type").equals("Ready") && it.text("status").equals("True"));
    JsonObject spec = Json.parseObject(pod.object("spec").toString().replaceAll("node-\\d", "<node>"));
    return pod.with("spec", spec).with("status",
        JsonObject.EMPTY.with("phase", status.text("phase")).with("ready", ready));
  }

  /** In how many steps a rollout scaled it depends on timing. */
  private static JsonObject replicaSet(JsonObject set) {
    long unseen = Metadata.generation(set) - set.object("status").integer("observedGeneration", 0);
    return set.with("metadata", set.object("metadata").without("generation")).with("status",
        set.object("status").without("observedGeneration").with("unseenGenerations", unseen));
  }

  private static Json value(String key, Json value) {
    if (value instanceof JsonObject object) {
      JsonObject kept = key.equals("metadata") ? object.without("managedFields").without("resourceVersion") : object;
      return kept.sorted().map(Likeness::value);
    }
    if (value instanceof JsonArray list) {
      List<Json> items = new ArrayList<>(list.map(item -> value(key, item)).items());
      if (key.equals("conditions") || key.equals("finalizers")) {
        items.sort(Comparator.comparing(Json::toString));
      }
      return new JsonArray(items);
    }
    return value instanceof Json.Text text && Times.parse(text.value()).isPresent() ? Json.of("<time>") : value;
  }
}
