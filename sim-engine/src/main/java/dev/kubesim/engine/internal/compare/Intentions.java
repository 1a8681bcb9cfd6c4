package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.draw.SchemaValues;
import dev.kubesim.engine.internal.trace.Kinds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the steps have asked for over time, without what any controller has added to their objects. */
final class Intentions {
  private static final int MOST_EARLIER = 3;

  /** One of the scenario's objects. {@code original} is null unless it is of the set-up. */
  private record Wish(ResourceId id, JsonObject object, @Nullable JsonObject original, boolean deleted) {}

  private final Map<String, Wish> wishes = new LinkedHashMap<>();
  private final List<List<Wish>> past = new ArrayList<>();
  private final List<Loss> lost = new ArrayList<>();
  private final Set<ResourceId> touched = new HashSet<>();

  void note(List<Revision> revisions, boolean isSetUp) {
    if (!isSetUp) {
      past.add(List.copyOf(wishes.values()));
    }
    for (Revision revision : revisions) {
      JsonObject object = revision.object();
      String uid = Metadata.uid(object);
      Wish wish = wishes.get(uid);
      if (revision.before() == null && !Kinds.isBackground(revision.type())) {
        JsonObject asked = asAsked(object);
        wishes.put(uid, new Wish(ResourceId.of(revision.type(), object), asked, isSetUp ? asked : null, false));
      } else if (wish != null && revision.before() != null) {
        JsonObject asked =
            MergePatches.apply(wish.object(), MergePatches.between(asAsked(revision.before()), asAsked(object)));
        wishes.put(uid, new Wish(wish.id(), asked, isSetUp ? asked : wish.original(),
            revision.after() == null || Metadata.isBeingDeleted(object)));
      } else if (revision.before() != null) {
        touched.add(ResourceId.of(revision.type(), object));
      }
    }
  }

  /** Something other than a step has deleted an object, as when its namespace goes. */
  void noteGone(String uid) {
    Wish wish = wishes.get(uid);
    if (wish == null || wish.deleted()) {
      return;
    }
    wishes.put(uid, new Wish(wish.id(), wish.object(), wish.original(), true));
    if (wishes.values().stream().noneMatch(it -> it.deleted() && it.id().type().kind().equals("Namespace"))) {
      lost.add(new Loss(wish.id(), wish.object()));
    }
  }

  /** The objects that went, though no step deleted them or a namespace. */
  List<Loss> lost() {
    return List.copyOf(lost);
  }

  Set<ResourceId> touched() {
    return Set.copyOf(touched);
  }

  private static JsonObject asAsked(JsonObject object) {
    JsonObject metadata = object.object("metadata");
    JsonObject annotations = metadata.object("annotations").without("kubectl.kubernetes.io/last-applied-configuration");
    return (object.text("kind").equals("Node") ? object : object.without("status")).with("metadata",
        metadata.map((key, value) -> key.matches("name|namespace|labels") ? value : null).withOptional("annotations",
            annotations.isEmpty() ? null : annotations));
  }

  Optional<ResourceId> idOf(String uid) {
    return Optional.ofNullable(wishes.get(uid)).map(Wish::id);
  }

  /** Whether a step has made another resource of this kind, even one that has gone. */
  boolean hadSiblings(ResourceId target) {
    return wishes.values().stream().anyMatch(wish -> isRival(wish, target, wishes.values()));
  }

  /** This resource as it is now asked for, with no other of its kind. */
  Install now(ResourceId target) {
    return install(wishes.values(), target, UnaryOperator.identity());
  }

  /** The first that had the resource, and the latest few. */
  List<Install> earlier(ResourceId target) {
    List<Install> all = past.stream().filter(then -> find(then, target).isPresent())
        .map(then -> install(then, target, UnaryOperator.identity())).toList();
    SequencedSet<Install> chosen = new LinkedHashSet<>(all.subList(0, Math.min(1, all.size())));
    all.reversed().stream().distinct().limit(MOST_EARLIER).forEach(chosen::add);
    chosen.remove(now(target));
    return List.copyOf(chosen);
  }

  /** The resource with the spec of another of its kind, unless that is one of its own {@code earlier} ones. */
  List<Install> borrowed(ResourceId target, List<Install> earlier) {
    SequencedSet<Install> chosen = new LinkedHashSet<>();
    wishes.values().stream().filter(wish -> wish.id().isSiblingOf(target) && wish.object().has("spec"))
        .map(wish -> wish.object().object("spec")).distinct().limit(MOST_EARLIER)
        .forEach(spec -> chosen.add(install(wishes.values(), target, object -> object.with("spec", spec))));
    chosen.remove(now(target));
    earlier.forEach(chosen::remove);
    return List.copyOf(chosen);
  }

  boolean wentBack(ResourceId target) {
    Optional<Install> first = past.stream().filter(then -> find(then, target).isPresent()).findFirst()
        .map(then -> install(then, target, UnaryOperator.identity()));
    return first.equals(Optional.of(now(target))) && !editedFields(target).isEmpty();
  }

  /** The paths of the spec that steps have changed, each with the description that its CRD gives it. */
  Map<String, String> editedFields(ResourceId target) {
    JsonObject schema = wishes.values().stream().filter(wish -> wish.id().key().name()
        .equals(target.type().plural() + "." + target.type().group())).findFirst()
        .map(wish -> SchemaValues.specOf(wish.object(), target.type().version())).orElse(JsonObject.EMPTY);
    JsonObject spec = find(wishes.values(), target).map(wish -> wish.object().object("spec")).orElse(JsonObject.EMPTY);
    Map<String, String> edited = new TreeMap<>();
    for (List<Wish> then : past) {
      find(then, target).filter(_ -> !spec.isEmpty()).ifPresent(
          wish -> describe("spec", MergePatches.between(wish.object().object("spec"), spec), schema, edited));
    }
    return edited;
  }

  private static void describe(String path, JsonObject patch, JsonObject schema, Map<String, String> into) {
    patch.fields().forEach((name, value) -> {
      JsonObject own = schema.object("properties").object(name);
      into.put(path + "." + name, own.text("description"));
      if (value instanceof JsonObject inner && own.has("properties")) {
        describe(path + "." + name, inner, own, into);
      }
    });
  }

  private static Optional<Wish> find(Collection<Wish> among, ResourceId id) {
    return among.stream().filter(wish -> !wish.deleted() && wish.id().is(id)).findFirst();
  }

  /** Another of the target's kind, unless it is part of the set-up or the target's spec names it. */
  private static boolean isRival(Wish wish, ResourceId target, Collection<Wish> among) {
    if (wish.original() != null || !wish.id().isSiblingOf(target)) {
      return false;
    }
    String name = wish.id().key().name();
    return name.equals(target.key().name()) || find(among, target)
        .filter(it -> FlatFields.of("spec", it.object()).containsValue(name)).isEmpty();
  }

  private static Install install(Collection<Wish> among, ResourceId target, UnaryOperator<JsonObject> change) {
    List<ResourceId> removed = new ArrayList<>();
    List<JsonObject> changed = new ArrayList<>();
    List<JsonObject> created = new ArrayList<>();
    for (Wish wish : among) {
      if (wish.original() != null && (wish.deleted() || wish.id().is(target))) {
        removed.add(wish.id());
      } else if (wish.original() != null && !wish.object().equals(wish.original())) {
        changed.add(wish.object());
      } else if (wish.original() == null && !wish.deleted() && !wish.id().is(target) && !isRival(wish, target, among)) {
        created.add(wish.object());
      }
    }
    find(among, target).ifPresent(wish -> created.add(change.apply(wish.object())));
    return new Install(List.copyOf(removed), List.copyOf(changed), List.copyOf(created));
  }
}
