package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ConfigMaps and Secrets that a Pod cannot start without, in the kubelet's words for when one is lacking. */
final class Needs {
  private final JsonObject pod;
  private final Lookup lookup;

  /** What a Pod can refer to. */
  enum Source {
    CONFIG_MAP("ConfigMap", "configMap"), SECRET("Secret", "secret");

    private final String kind;
    private final String field;

    Source(String kind, String field) {
      this.kind = kind;
      this.field = field;
    }

    ResourceType type() {
      return new ResourceType("", "v1", kind, noun() + "s", true);
    }

    private String noun() {
      return kind.toLowerCase(Locale.ROOT);
    }
  }

  /** Finds an object in a cache. */
  interface Lookup {
    @Nullable
    JsonObject find(Source source, ObjectKey key);
  }

  Needs(JsonObject pod, Lookup lookup) {
    this.pod = pod;
    this.lookup = lookup;
  }

  /** Every object that the Pod must have, and its kind. */
  static Map<Source, Set<ObjectKey>> of(JsonObject pod) {
    Map<Source, Set<ObjectKey>> all = new TreeMap<>();
    Needs needs = new Needs(pod, (source, key) -> {
      all.computeIfAbsent(source, unused -> new TreeSet<>()).add(key);
      return null;
    });
    needs.ofVolumes();
    for (String field : List.of("initContainers", "containers")) {
      pod.object("spec").array(field).objects().forEach(needs::ofEnvironment);
    }
    return all;
  }

  List<String> ofVolumes() {
    List<String> lacks = new ArrayList<>();
    for (JsonObject volume : pod.object("spec").array("volumes").objects()) {
      List<JsonObject> holders = volume.object("projected").array("sources").objects();
      holders.add(volume);
      for (JsonObject holder : holders) {
        for (Source source : Source.values()) {
          JsonObject reference = holder.object(source.field);
          if (!isAwaited(source, reference)) {
            continue;
          }
          List<String> keys = reference.array("items").objects().stream().map(item -> item.text("key")).toList();
          String noun = source == Source.SECRET ? "secret" : "config";
          lack(source, reference, keys, key -> (source == Source.SECRET ? "" : "configmap ")
              + "references non-existent " + noun + " key: " + key)
              .ifPresent(
                  why -> lacks.add("MountVolume.SetUp failed for volume \"" + volume.text("name") + "\" : " + why));
        }
      }
    }
    return lacks;
  }

  Optional<String> ofEnvironment(JsonObject container) {
    List<String> lacks = new ArrayList<>();
    for (Source source : Source.values()) {
      for (JsonObject from : container.array("envFrom").objects()) {
        lack(source, from.object(source.field + "Ref"), List.of(), key -> key).ifPresent(lacks::add);
      }
      for (JsonObject variable : container.array("env").objects()) {
        JsonObject reference = variable.object("valueFrom").object(source.field + "KeyRef");
        lack(source, reference, List.of(reference.text("key")), key -> "couldn't find key " + key + " in " + source.kind
            + " " + Metadata.namespace(pod) + "/" + reference.text("name")).ifPresent(lacks::add);
      }
    }
    return lacks.isEmpty() ? Optional.empty() : Optional.of(lacks.get(0));
  }

  /** Kubernetes keeps its root certificate in every Namespace, so no Pod waits for that. */
  private static boolean isAwaited(Source source, JsonObject reference) {
    String name = nameIn(reference);
    return !name.isEmpty() && !reference.flag("optional")
        && !(source == Source.CONFIG_MAP && name.equals("kube-root-ca.crt"));
  }

  private static String nameIn(JsonObject reference) {
    return reference.text(reference.has("secretName") ? "secretName" : "name");
  }

  private Optional<String> lack(Source source, JsonObject reference, List<String> keys, UnaryOperator<String> noKey) {
    if (!isAwaited(source, reference)) {
      return Optional.empty();
    }
    String name = nameIn(reference);
    JsonObject found = lookup.find(source, new ObjectKey(Metadata.namespace(pod), name));
    if (found == null) {
      return Optional.of(source.noun() + " \"" + name + "\" not found");
    }
    return keys.stream().filter(key -> !found.object("data").has(key) && !found.object("binaryData").has(key))
        .findFirst().map(noKey);
  }
}
