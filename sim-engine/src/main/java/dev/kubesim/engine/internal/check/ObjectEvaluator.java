package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.Nearest;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One {@code count} or {@code matches} check, judged against the server as it is now. */
final class ObjectEvaluator implements Evaluator {
  /** The fields of a partial object that say which object is meant. */
  private static final Set<String> IDENTITY = Set.of("apiVersion", "kind", "metadata.name", "metadata.namespace");

  private final ApiServer server;
  private final WorldView world;
  private final Check.OfKind check;
  private final String name;
  private Optional<ObjectSelection> selection = Optional.empty();
  private @Nullable Sieve selected;
  private @Nullable Sieve matching;
  private boolean hadSubject;

  ObjectEvaluator(WorldView world, Check.OfKind check, String name) {
    this.server = world.server();
    this.world = world;
    this.check = check;
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Origin origin() {
    return check.origin();
  }

  boolean readsOnlyMetadata() {
    return check instanceof Check.Count count && count.phase().isEmpty();
  }

  private String kind() {
    return switch (check) {
      case Check.Count count -> count.kind();
      case Check.Matches matches -> matches.partial().text("kind");
    };
  }

  /** Empty while the kind is unknown, as before a controller installs its CRD. */
  private Optional<ResourceType> type() {
    if (selection.isEmpty()) {
      String apiVersion = check instanceof Check.Matches matches ? matches.partial().text("apiVersion") : "";
      selection =
          (apiVersion.isEmpty() ? server.findType(kind()) : server.findType(apiVersion, kind())).map(this::selectionOf);
    }
    return selection.map(ObjectSelection::type);
  }

  private ObjectSelection selectionOf(ResourceType type) {
    server.eventBacklog().noteWatcher(type);
    return switch (check) {
      case Check.Count count ->
        new ObjectSelection(world, type, count.namespace(), "", LabelSelector.parse(count.selector()),
            count.owner().map(owner -> new Owner(world, owner)));
      case Check.Matches matches -> {
        String namespace = Metadata.namespace(matches.partial());
        yield new ObjectSelection(world, type, namespace.isEmpty() ? "default" : namespace,
            Metadata.name(matches.partial()),
            LabelSelector.parse(""), Optional.empty());
      }
    };
  }

  @Override
  public Optional<String> unknownField() {
    List<List<String>> paths = switch (check) {
      case Check.Count count -> count.phase().isEmpty() ? List.of() : List.of(List.of("status", "phase"));
      case Check.Matches matches -> KnownFields.pathsOf(matches.partial());
    };
    return type().flatMap(known -> KnownFields.firstUnknown(server, known, paths));
  }

  @Override
  public Optional<String> unknownKind() {
    return type().isEmpty() ? Optional.of(kind()) : Optional.empty();
  }

  @Override
  public List<Compared> compared() {
    List<String> fields = switch (check) {
      case Check.Count _ -> List.of();
      case Check.Matches matches -> KnownFields.pathsOf(matches.partial()).stream().map(path -> String.join(".", path))
          .filter(path -> !IDENTITY.contains(path)).toList();
    };
    return type().map(known -> new Compared(known, this::selects, fields)).stream().toList();
  }

  @Override
  public boolean isAffectedBy(Event event) {
    List<Revision> revisions = event.revisions();
    return type().filter(own -> revisions.stream().anyMatch(revision -> Kinds.shareObjects(own, revision.type())))
        .isPresent()
        || !hadSubject;
  }

  /** Whether an {@code always} check applies yet. A {@code matches} does from when an object that it names exists. */
  @Override
  public boolean noteSubject() {
    hadSubject = hadSubject || (type().isPresent() && (check instanceof Check.Count || !selected().isEmpty()));
    return hadSubject;
  }

  private boolean selects(JsonObject object) {
    ObjectSelection known = selection.orElseThrow();
    if (!known.contains(object)) {
      return false;
    }
    if (!(check instanceof Check.Count count)) {
      return true;
    }
    return world.disturbances().counts(object)
        && count.phase().map(phase -> phase.equals(phaseOf(object)) && !Metadata.isBeingDeleted(object))
            .orElseGet(() -> Kinds.isLive(known.type(), object));
  }

  private static String phaseOf(JsonObject object) {
    return object.object("status").text("phase");
  }

  private Collection<JsonObject> selected() {
    if (selected == null && type().isPresent()) {
      selected = sieve(this::selects);
    }
    return selected == null ? List.of() : selected.objects();
  }

  private Sieve sieve(Predicate<JsonObject> test) {
    ObjectSelection known = selection.orElseThrow();
    return new Sieve(world, known.type(), test, Sieve.Reads.THE_OBJECT,
        () -> known.owner().map(owner -> owner.changes(known.type())).orElse(0L));
  }

  @Override
  public Optional<String> problem() {
    Collection<JsonObject> objects = selected();
    return switch (check) {
      case Check.Count count ->
        objects.size() < count.atLeast().orElse(0) || objects.size() > count.atMost().orElse(Integer.MAX_VALUE)
            ? Optional.of(Integer.toString(objects.size()))
            : Optional.empty();
      case Check.Matches _ when objects.isEmpty() -> Optional.of("no such object");
      case Check.Matches matches -> matching(matches).isEmpty()
          ? PartialMatch.difference(fieldsOf(matches), objects.iterator().next())
          : Optional.empty();
    };
  }

  private Collection<JsonObject> matching(Check.Matches matches) {
    if (matching == null) {
      JsonObject partial = fieldsOf(matches);
      matching = sieve(object -> selects(object) && PartialMatch.difference(partial, object).isEmpty());
    }
    return matching.objects();
  }

  private static JsonObject fieldsOf(Check.Matches matches) {
    return matches.partial().without("kind").without("apiVersion");
  }

  /** Whether only objects that are being deleted match, and this is one of them. */
  boolean needsToLinger(ResourceType other, JsonObject object) {
    if (!(check instanceof Check.Matches matches) || type().filter(other::sameResource).isEmpty()) {
      return false;
    }
    Collection<JsonObject> found = matching(matches);
    return found.stream().allMatch(Metadata::isBeingDeleted)
        && found.stream().anyMatch(it -> Metadata.uid(it).equals(Metadata.uid(object)));
  }

  boolean readsStatusOf(ResourceType other, JsonObject object) {
    boolean readsStatus = switch (check) {
      case Check.Count count -> count.phase().isPresent();
      case Check.Matches matches -> matches.partial().has("status");
    };
    return readsStatus && type().filter(other::sameResource).isPresent() && selects(object);
  }

  @Override
  public Optional<Emptiness> emptiness() {
    boolean wantsNone = check instanceof Check.Count count && count.atMost().orElse(1) == 0;
    return selection.flatMap(known -> known.emptiness(wantsNone).or(() -> unseenPhase(known)));
  }

  /** Only a Pod's phases are known in advance. A phase such as Failed may well never come. */
  private Optional<Emptiness> unseenPhase(ObjectSelection known) {
    if (!(check instanceof Check.Count count) || count.phase().isEmpty() || Kinds.isPod(known.type())) {
      return Optional.empty();
    }
    String phase = count.phase().get();
    List<String> phases = known.states().map(ObjectEvaluator::phaseOf).filter(it -> !it.isEmpty()).toList();
    return phases.contains(phase)
        ? Optional.empty()
        : Optional.of(new Emptiness("no " + known.type().kind() + " was ever in the phase \"" + phase + "\""
            + Nearest.named(phase, phases.stream()), true));
  }

  @Override
  public String expected() {
    String kind = type().map(ResourceType::kind).orElse(kind());
    return switch (check) {
      case Check.Count count -> bounds(count) + " " + count.phase().map(phase -> phase + " ").orElse("")
          + Phrases.plural(kind) + (count.selector().isEmpty() ? "" : " with " + count.selector())
          + count.owner().map(owner -> " owned by " + owner).orElse("");
      case Check.Matches matches -> {
        String wanted = Metadata.name(matches.partial());
        JsonObject rest = fieldsOf(matches);
        JsonObject metadata = rest.object("metadata").without("name").without("namespace");
        rest = metadata.isEmpty() ? rest.without("metadata") : rest.with("metadata", metadata);
        yield (wanted.isEmpty() ? "some " + kind : kind + " " + wanted)
            + (rest.isEmpty() ? " to exist" : " to match " + rest);
      }
    };
  }

  private static String bounds(Check.Count count) {
    if (count.atLeast().isEmpty()) {
      return "at most " + count.atMost().orElseThrow();
    }
    int least = count.atLeast().getAsInt();
    if (count.atMost().isEmpty()) {
      return "at least " + least;
    }
    return least == count.atMost().getAsInt() ? "exactly " + least : least + " to " + count.atMost().getAsInt();
  }
}
