package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.shared.CelExpression;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A rule in CEL over the cluster's objects, or over each object of a kind and those that it owns. */
final class CelEvaluator implements Evaluator {
  private static final String SELF = "self";
  private static final String OWNED = "owned";
  private static final String CALLS = "calls";

  private final WorldView world;
  private final Check.Cel check;
  private final String name;
  private final CelExpression rule;
  private final List<String> kinds;
  private final Children children;
  /** By version, since a step may replace the CRD. */
  private final Map<ResourceType, Sieve> failing = new HashMap<>();
  private boolean threw;
  private boolean hadSubject;

  CelEvaluator(WorldView world, Check.Cel check, String name) {
    this.world = world;
    this.check = check;
    this.name = name;
    this.children = new Children(world);
    this.rule = CelExpression.compile(check.rule());
    this.kinds = Stream.concat(rule.variables().stream().filter(it -> !List.of(SELF, OWNED, CALLS).contains(it)),
        check.each().stream()).toList();
    kinds.forEach(kind -> world.server().findType(kind).ifPresent(world.server().eventBacklog()::noteWatcher));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Origin origin() {
    return check.origin();
  }

  @Override
  public String expected() {
    return check.each().map(kind -> "for each " + kind + ", ").orElse("")
        + check.rule().strip().replaceAll("\\s+", " ");
  }

  @Override
  public boolean threw() {
    return threw;
  }

  @Override
  public Optional<String> unknownKind() {
    return kinds.stream().filter(kind -> world.server().findType(kind).isEmpty()).findFirst();
  }

  @Override
  public Optional<String> unknownField() {
    for (List<String> path : rule.paths()) {
      Optional<String> kind =
          path.getFirst().equals(SELF) ? check.each() : Optional.of(path.getFirst()).filter(kinds::contains);
      Optional<String> unknown = kind.flatMap(world.server()::findType)
          .flatMap(type -> KnownFields.firstUnknown(world.server(), type, List.of(path.subList(1, path.size()))));
      if (unknown.isPresent()) {
        return unknown;
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<Emptiness> emptiness() {
    if (check.each().isPresent() && !hadSubject) {
      return Optional.of(new Emptiness("there was no " + check.each().get() + " when it was judged", false));
    }
    List<String> empty = rule.variables().stream().filter(this::wasAlwaysEmpty).toList();
    String reason = "\"" + String.join("\" and \"", empty) + "\" never had an item";
    boolean asksOfAll = empty.stream().anyMatch(rule::asksOfAll);
    if (empty.size() < rule.variables().size()) {
      boolean readsOthers = rule.variables().stream().anyMatch(it -> !empty.contains(it) && !it.equals(SELF));
      return asksOfAll ? Optional.of(new Emptiness(reason, readsOthers || !empty.contains(OWNED))) : Optional.empty();
    }
    // A blank object tells "there is never a Secret" from a rule that waits for objects.
    Map<String, Json> blanks = new TreeMap<>();
    rule.variables().forEach(variable -> blanks.put(variable, JsonArray.of(JsonObject.EMPTY)));
    try {
      return rule.holds(blanks) ? Optional.of(new Emptiness(reason, false)) : Optional.empty();
    } catch (IllegalArgumentException readsFields) {
      return Optional.of(new Emptiness(reason, !asksOfAll));
    }
  }

  private boolean wasAlwaysEmpty(String variable) {
    return switch (variable) {
      case SELF -> false;
      case CALLS -> world.trace().calls() == 0;
      case OWNED -> check.each().flatMap(world.server()::findType).stream()
          .noneMatch(type -> world.history().all().stream().flatMap(it -> Metadata.owners(it.object()).stream())
              .anyMatch(owner -> owner.kind().equals(type.kind())));
      default -> live(variable).isEmpty()
          && world.server().findType(variable).stream().flatMap(world.history()::states).findAny().isEmpty();
    };
  }

  /** Whether it reads the status of objects of this kind. */
  boolean readsStatusOf(ResourceType type) {
    return kinds.stream().flatMap(kind -> world.server().findType(kind).stream()).anyMatch(type::sameResource)
        && rule.paths().stream().anyMatch(path -> path.get(1).equals("status"));
  }

  @Override
  public List<Compared> compared() {
    List<Compared> all = new ArrayList<>();
    for (String kind : kinds) {
      String variable = rule.variables().contains(kind) ? kind : SELF;
      world.server().findType(kind)
          .ifPresent(type -> all.add(new Compared(type, object -> Kinds.isLive(type, object), fieldsOf(variable))));
    }
    Optional<ResourceType> owner = check.each().flatMap(world.server()::findType);
    if (owner.isPresent() && rule.variables().contains(OWNED)) {
      Predicate<JsonObject> isOwned =
          child -> Metadata.owners(child).stream().anyMatch(it -> it.kind().equals(owner.get().kind()));
      world.history().all().stream().filter(revision -> isOwned.test(revision.object())).map(Revision::type).distinct()
          .forEach(
              type -> all.add(new Compared(type, isOwned.and(child -> Kinds.isLive(type, child)), fieldsOf(OWNED))));
    }
    return all;
  }

  /** A field that the rule only passes through, on its way to another, is left out. */
  private List<String> fieldsOf(String variable) {
    List<String> named = rule.paths().stream().filter(path -> path.getFirst().equals(variable))
        .map(path -> String.join(".", path.subList(1, path.size()))).toList();
    return named.stream().filter(field -> named.stream().noneMatch(other -> other.startsWith(field + "."))).toList();
  }

  @Override
  public boolean isAffectedBy(Event event) {
    return event instanceof Event.Called || event.revisions().stream().anyMatch(revision -> !hadSubject
        || (rule.variables().contains(OWNED) && !Metadata.owners(revision.object()).isEmpty())
        || kinds.stream().flatMap(kind -> world.server().findType(kind).stream())
            .anyMatch(type -> Kinds.shareObjects(type, revision.type())));
  }

  @Override
  public boolean noteSubject() {
    hadSubject = hadSubject || (unknownKind().isEmpty() && check.each().stream().noneMatch(it -> live(it).isEmpty()));
    return hadSubject;
  }

  @Override
  public Optional<String> problem() {
    Map<String, Json> values = new TreeMap<>();
    rule.variables().stream().filter(kinds::contains).forEach(kind -> values.put(kind, JsonArray.copyOf(live(kind))));
    if (rule.variables().contains(CALLS)) {
      values.put(CALLS, Calls.of(world.trace()));
    }
    if (check.each().isEmpty()) {
      return evaluate(values, "");
    }
    for (JsonObject self : values.isEmpty() ? failing() : live(check.each().get())) {
      Optional<String> problem = evaluate(self, values);
      if (problem.isPresent()) {
        return problem;
      }
    }
    return Optional.empty();
  }

  /** For a rule that reads only each object and what that owns. */
  private Collection<JsonObject> failing() {
    Collection<JsonObject> found = check.each().flatMap(world.server()::findType)
        .map(type -> failing.computeIfAbsent(type, this::sieveOf).objects()).orElse(List.of());
    threw = false;
    return found;
  }

  private Sieve sieveOf(ResourceType type) {
    return new Sieve(world, type, self -> counts(type, self) && evaluate(self, Map.of()).isPresent(),
        rule.variables().contains(OWNED) ? Sieve.Reads.ITS_CHILDREN_TOO : Sieve.Reads.THE_OBJECT, () -> 0);
  }

  private Optional<String> evaluate(JsonObject self, Map<String, Json> others) {
    Map<String, Json> values = new TreeMap<>(others);
    values.put(SELF, self);
    if (rule.variables().contains(OWNED)) {
      values.put(OWNED, JsonArray.copyOf(children.of(self)));
    }
    return evaluate(values, " for " + ObjectKey.of(self));
  }

  private Optional<String> evaluate(Map<String, Json> values, String subject) {
    try {
      threw = false;
      if (rule.holds(values)) {
        return Optional.empty();
      }
      return Optional.of("false" + subject
          + values.entrySet().stream().flatMap(entry -> entry.getValue() instanceof JsonArray list
              ? Stream.of(", with " + list.size() + " " + entry.getKey())
              : Stream.empty()).collect(Collectors.joining()));
    } catch (IllegalArgumentException e) {
      threw = true;
      return Optional.of(e.getMessage() + subject);
    }
  }

  private List<JsonObject> live(String kind) {
    return world.server().findType(kind).stream().flatMap(this::live).toList();
  }

  private Stream<JsonObject> live(ResourceType type) {
    return world.server().objects(type).stream().filter(object -> counts(type, object));
  }

  private boolean counts(ResourceType type, JsonObject object) {
    return Kinds.isLive(type, object) && world.disturbances().counts(object);
  }
}
