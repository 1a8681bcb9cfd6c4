package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.story.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import java.util.List;
import java.util.Optional;

/** One {@code count} or {@code matches} check, judged against the server as it is now. */
final class ObjectCondition implements Condition {
  private final ApiServer server;
  private final World world;
  private final Check.OfKind check;
  private final String name;
  private final LabelSelector selector;
  private Optional<ResourceType> type = Optional.empty();
  private boolean hadSubject;
  private boolean selectedAny;

  ObjectCondition(World world, Check.OfKind check, String name) {
    this.server = world.server();
    this.world = world;
    this.check = check;
    this.name = name;
    this.selector = LabelSelector.parse(check instanceof Check.Count count ? count.selector() : "");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Origin origin() {
    return check.origin();
  }

  private String kind() {
    return switch (check) {
      case Check.Count count -> count.kind();
      case Check.Matches matches -> matches.partial().text("kind");
    };
  }

  /** Empty while the kind is unknown, as before a controller installs its CRD. */
  private Optional<ResourceType> type() {
    if (type.isEmpty()) {
      String apiVersion = check instanceof Check.Matches matches ? matches.partial().text("apiVersion") : "";
      type = apiVersion.isEmpty() ? server.findType(kind()) : server.findType(apiVersion, kind());
    }
    return type;
  }

  @Override
  public Optional<String> unknownKind() {
    return type().isEmpty() ? Optional.of(kind()) : Optional.empty();
  }

  @Override
  public Optional<Outcome.Focus> focus() {
    return type().map(known -> new Outcome.Focus(known, this::selects, Optional.empty()));
  }

  @Override
  public boolean isAffectedBy(Event event) {
    List<Revision> revisions = event.revisions();
    return type().filter(own -> revisions.stream().anyMatch(revision -> revision.type().sameResource(own))).isPresent()
        || !hadSubject;
  }

  /** Whether an {@code always} check applies yet. A {@code matches} does from when an object that it names exists. */
  @Override
  public boolean noteSubject() {
    hadSubject = hadSubject || (type().isPresent() && (check instanceof Check.Count || !selected().isEmpty()));
    return hadSubject;
  }

  private boolean selects(JsonObject object) {
    ResourceType known = type().orElseThrow();
    return switch (check) {
      case Check.Count count -> isIn(count.namespace(), object) && selector.matches(Metadata.labels(object))
          && world.counts(object)
          && count.phase().map(phase -> phase.equals(object.object("status").text("phase"))
              && !Metadata.isBeingDeleted(object)).orElseGet(() -> Kinds.isLive(known, object));
      case Check.Matches matches -> {
        String namespace = Metadata.namespace(matches.partial());
        String wanted = Metadata.name(matches.partial());
        yield isIn(namespace.isEmpty() ? "default" : namespace, object)
            && (wanted.isEmpty() || wanted.equals(Metadata.name(object)));
      }
    };
  }

  private boolean isIn(String namespace, JsonObject object) {
    return !type().orElseThrow().namespaced() || namespace.equals(Metadata.namespace(object));
  }

  private List<JsonObject> selected() {
    return type().map(known -> server.objects(known).stream().filter(this::selects).toList()).orElse(List.of());
  }

  @Override
  public Optional<String> problem() {
    List<JsonObject> objects = selected();
    selectedAny |= !objects.isEmpty();
    return switch (check) {
      case Check.Count count ->
        objects.size() < count.atLeast().orElse(0) || objects.size() > count.atMost().orElse(Integer.MAX_VALUE)
            ? Optional.of(Integer.toString(objects.size()))
            : Optional.empty();
      case Check.Matches matches -> {
        JsonObject partial = matches.partial().without("kind").without("apiVersion");
        List<Optional<String>> differences =
            objects.stream().map(object -> PartialMatch.difference(partial, object)).toList();
        yield differences.contains(Optional.<String>empty())
            ? Optional.empty()
            : differences.isEmpty() ? Optional.of("no such object") : differences.getFirst();
      }
    };
  }

  @Override
  public boolean isVacuous() {
    return problem().isEmpty() && !selectedAny && check instanceof Check.Count count && count.atMost().orElse(1) > 0;
  }

  @Override
  public Optional<String> fruitlessSelector() {
    return check instanceof Check.Count count && !count.selector().isEmpty() && count.phase().isEmpty() && isVacuous()
        ? Optional.of(count.selector())
        : Optional.empty();
  }

  @Override
  public String expected() {
    String kind = type().map(ResourceType::kind).orElse(kind());
    return switch (check) {
      case Check.Count count -> bounds(count) + " " + count.phase().map(phase -> phase + " ").orElse("")
          + Phrases.plural(kind) + (count.selector().isEmpty() ? "" : " with " + count.selector());
      case Check.Matches matches -> {
        String wanted = Metadata.name(matches.partial());
        JsonObject rest = matches.partial().without("kind").without("apiVersion");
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
