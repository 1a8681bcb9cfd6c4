package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.story.Phrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One {@code count} or {@code matches} check, judged against the server as it is now. */
public final class Condition {
  private final ApiServer server;
  private final Check check;
  private final String name;
  private final LabelSelector selector;
  private Optional<ResourceType> type = Optional.empty();
  private boolean hadSubject;
  private boolean selectedAny;

  public Condition(ApiServer server, Check check, String name) {
    this.server = server;
    this.check = check;
    this.name = name;
    this.selector = LabelSelector.parse(check instanceof Check.Count count ? count.selector() : "");
  }

  static List<Condition> all(ApiServer server, String section, List<Check> checks) {
    return IntStream.range(0, checks.size())
        .mapToObj(i -> new Condition(server, checks.get(i), nameOf(section, checks, i))).toList();
  }

  /** A check's own name, or else its place in the scenario, such as {@code always[0].count}. */
  public static String nameOf(String section, List<Check> checks, int index) {
    Check check = checks.get(index);
    return check.name().orElse(section + "[" + index + "]." + (check instanceof Check.Count ? "count" : "matches"));
  }

  public static String nameOf(int step, Step.Expect expect) {
    return expect.check().name().orElse("steps[" + step + "].expect");
  }

  String name() {
    return name;
  }

  Origin origin() {
    return check.origin();
  }

  String kind() {
    return switch (check) {
      case Check.Count count -> count.kind();
      case Check.Matches matches -> matches.partial().text("kind");
    };
  }

  /** Empty while the kind is unknown, as before a controller installs its CRD. */
  public Optional<ResourceType> type() {
    if (type.isEmpty()) {
      String apiVersion = check instanceof Check.Matches matches ? matches.partial().text("apiVersion") : "";
      type = apiVersion.isEmpty() ? server.findType(kind()) : server.findType(apiVersion, kind());
    }
    return type;
  }

  boolean isAffectedBy(List<Revision> revisions) {
    return type().filter(own -> revisions.stream().anyMatch(revision -> revision.type().sameResource(own))).isPresent()
        || !hadSubject;
  }

  /** Whether an {@code always} check applies yet. A {@code matches} does from when an object that it names exists. */
  boolean noteSubject() {
    hadSubject = hadSubject || (type().isPresent() && (check instanceof Check.Count || !selected().isEmpty()));
    return hadSubject;
  }

  boolean selects(JsonObject object) {
    ResourceType known = type().orElseThrow();
    return switch (check) {
      case Check.Count count -> isIn(count.namespace(), object) && selector.matches(Metadata.labels(object))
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

  /** What was found instead, if the check does not hold. */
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

  /** Whether it expects objects, yet holds because there have never been any. */
  boolean isVacuous() {
    return problem().isEmpty() && !selectedAny && check instanceof Check.Count count && count.atMost().orElse(1) > 0;
  }

  /** The selector that makes it vacuous, which may be misspelt. */
  Optional<String> fruitlessSelector() {
    return check instanceof Check.Count count && !count.selector().isEmpty() && count.phase().isEmpty() && isVacuous()
        ? Optional.of(count.selector())
        : Optional.empty();
  }

  String expected() {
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
