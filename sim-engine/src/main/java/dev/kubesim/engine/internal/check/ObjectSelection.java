package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.Nearest;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.Check;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The objects of a kind that a {@code count} or a {@code matches} is about, whatever state they are in.
 *
 * @param name empty for any
 */
record ObjectSelection(WorldView world, ResourceType type, String namespace, String name, LabelSelector selector,
    Optional<Owner> owner) {

  /** A letter left out, added, changed, or swapped with the next. */
  private static final int SLIP = 2;
  private static final Pattern LABEL_KEY = Pattern.compile("(?<=^|^!|,|,!)[\\w./-]+(?![^(]*\\))");

  boolean contains(JsonObject object) {
    return isInNamespace(object) && fitsInAnyNamespace(object);
  }

  private boolean isInNamespace(JsonObject object) {
    return !isNamespaced() || namespace.equals(Metadata.namespace(object));
  }

  private boolean isNamespaced() {
    return type.namespaced() && !namespace.equals(Check.Count.ANY_NAMESPACE);
  }

  private boolean fitsInAnyNamespace(JsonObject object) {
    return (name.isEmpty() || name.equals(Metadata.name(object))) && selector.matches(Metadata.labels(object))
        && (owner.isEmpty() || owner.get().owns(type, object));
  }

  /** Every state of its objects so far in the run. */
  Stream<JsonObject> states() {
    return statesOf(type).filter(this::contains);
  }

  /** The server has its first namespaces before any history is kept. */
  private Stream<JsonObject> statesOf(ResourceType kind) {
    return Stream.concat(world.server().objects(kind).stream(), world.history().states(kind));
  }

  /** Why it has never had an object. If {@code wantsNone}, nothing at all of the kind needs no explanation. */
  Optional<Emptiness> emptiness(boolean wantsNone) {
    if (states().findAny().isPresent()) {
      return Optional.empty();
    }
    List<String> namespaces =
        statesOf(world.server().findType("v1", "Namespace").orElseThrow()).map(Metadata::name).toList();
    if (isNamespaced() && !namespaces.contains(namespace)) {
      return because(false,
          "the namespace \"" + namespace + "\" never existed" + Nearest.named(namespace, namespaces.stream()));
    }
    if (owner.isPresent() && !owner.get().hasExisted()) {
      return because(false, "the owner \"" + owner.get() + "\" never existed" + owner.get().nearest());
    }
    List<String> elsewhere = statesOf(type).filter(this::fitsInAnyNamespace)
        .filter(object -> !wantsNone || !Metadata.owners(object).isEmpty()).map(Metadata::namespace).sorted().toList();
    if (!elsewhere.isEmpty()) {
      return because(wantsNone, "there was no such " + type.kind() + " in the namespace \"" + namespace + "\", only in "
          + Phrases.names(elsewhere));
    }
    List<JsonObject> nearby = statesOf(type).filter(this::isInNamespace).toList();
    if (!name.isEmpty()) {
      return because(wantsNone, "there was never a " + type.kind() + " \"" + name + "\""
          + Nearest.named(name, nearby.stream().map(Metadata::name)));
    }
    List<JsonObject> labels = nearby.stream().map(Metadata::labels).distinct().toList();
    if (!selector.isEmpty() && labels.stream().noneMatch(selector::matches)) {
      return because(wantsNone && !hasMistypedKey(labels), "the selector \"" + selector + "\" matched no " + type.kind()
          + Nearest.named(selector.toString(),
              labels.stream().flatMap(ObjectSelection::pairs)));
    }
    if (owner.isPresent()) {
      return because(wantsNone, "\"" + owner.get() + "\" never owned such a " + type.kind() + owner.get().nearest());
    }
    return wantsNone ? Optional.empty() : because(false, "there was never a " + type.kind());
  }

  /** Labels as a selector spells them. */
  static Stream<String> pairs(JsonObject labels) {
    return labels.names().stream().map(key -> key + "=" + labels.text(key));
  }

  /** A value may be near another on purpose, as v2 is near v1. A key that no object has is near by mistake. */
  private boolean hasMistypedKey(List<JsonObject> labels) {
    List<String> keys = labels.stream().flatMap(some -> some.names().stream()).toList();
    String corrected = LABEL_KEY.matcher(selector.toString()).replaceAll(key -> Nearest.to(key.group(), keys.stream())
        .filter(nearest -> Nearest.distance(key.group(), nearest) <= SLIP).orElse(key.group()));
    return labels.stream().anyMatch(LabelSelector.parse(corrected)::matches);
  }

  private static Optional<Emptiness> because(boolean isFair, String reason) {
    return Optional.of(new Emptiness(reason, isFair));
  }
}
