package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.ClusterView;
import dev.kubesim.engine.internal.format.Nearest;
import dev.kubesim.engine.internal.process.JavaChecks;
import dev.kubesim.engine.internal.process.Models;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.WorldView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one evaluation of a Java check sees. It notes what was read, so that only a change to that brings another. */
final class ClusterReader implements ClusterView {
  /** A kind that was listed, or one object of it that was looked for. */
  record Lookup(ResourceType type, Optional<ObjectKey> key) {
    /** Which of its fields the code read cannot be seen. */
    Compared compared() {
      return new Compared(type,
          object -> key.isPresent() ? key.get().equals(ObjectKey.of(object)) : Kinds.isLive(type, object),
          List.of(Compared.ANY_FIELD));
    }
  }

  private final WorldView world;
  private final Models models;
  private final JavaChecks host;
  private final List<ResourceType> read = new ArrayList<>();
  private Optional<String> unknownKind = Optional.empty();
  private final List<Lookup> lookups = new ArrayList<>();
  private boolean readMore;

  ClusterReader(WorldView world, JavaChecks host) {
    this.world = world;
    this.models = host.models();
    this.host = host;
  }

  Optional<String> unknownKind() {
    return unknownKind;
  }

  List<Lookup> lookups() {
    return lookups;
  }

  /** Whether it looked at more than objects: at requests, fakes or the clock. */
  boolean readMore() {
    return readMore;
  }

  /** Empty if something that it asks for has existed at any time in the run. */
  Optional<String> neverExisted(Lookup lookup) {
    List<ObjectKey> keys = Stream
        .concat(world.history().states(lookup.type()), world.server().objects(lookup.type()).stream())
        .map(ObjectKey::of).toList();
    if (lookup.key().map(keys::contains).orElse(!keys.isEmpty())) {
      return Optional.empty();
    }
    return Optional.of("there was never a " + lookup.type().kind() + lookup.key()
        .map(key -> " " + key + Nearest.named(key.toString(), keys.stream().map(ObjectKey::toString))).orElse(""));
  }

  private Optional<ResourceType> lookUp(Class<?> model, Function<ResourceType, Optional<ObjectKey>> key) {
    Optional<ResourceType> type = typeOf(model);
    type.ifPresent(known -> lookups.add(new Lookup(known, key.apply(known))));
    return type;
  }

  boolean isOutdatedBy(Event event) {
    return readMore || unknownKind.isPresent()
        || event.revisions().stream()
            .anyMatch(revision -> read.stream().anyMatch(type -> Kinds.shareObjects(type, revision.type())));
  }

  private Optional<ResourceType> typeOf(Class<?> model) {
    Optional<ResourceType> type = world.server().findType(models.apiVersion(model), models.kind(model));
    type.ifPresent(world.server().eventBacklog()::noteWatcher);
    type.ifPresentOrElse(read::add, () -> unknownKind = Optional.of(models.kind(model)));
    return type;
  }

  @Override
  public <T> List<T> list(Class<T> model) {
    return lookUp(model, _ -> Optional.empty()).stream()
        .flatMap(type -> world.server().objects(type).stream()
            .filter(it -> Kinds.isLive(type, it) && world.disturbances().counts(it)))
        .map(object -> models.read(object.toBytes(), model)).toList();
  }

  @Override
  public <T> Optional<T> find(Class<T> model, String name) {
    int slash = name.indexOf('/');
    String namespace = slash < 0 ? "default" : name.substring(0, slash);
    Function<ResourceType, ObjectKey> key =
        type -> new ObjectKey(type.namespaced() ? namespace : "", name.substring(slash + 1));
    return lookUp(model, key.andThen(Optional::of)).flatMap(type -> world.server().object(type, key.apply(type)))
        .map(object -> models.read(object.toBytes(), model));
  }

  @Override
  public <T> T fake(Class<T> implementation) {
    readMore = true;
    return host.fake(implementation);
  }

  @Override
  public List<Request> requests() {
    readMore = true;
    List<Request> requests = new ArrayList<>();
    for (Trace.Entry entry : world.trace().entries()) {
      if (entry.event() instanceof Event.Served served && served.work().actor().underTest()) {
        served.target().filter(target -> !Kinds.isBackground(target))
            .ifPresent(target -> requests.add(new Request(Duration.ofNanos(entry.nanos()), served.work().actor().name(),
                target.verb().label(),
                target.resource(),
                served.revisions().size() == 1 ? Metadata.name(served.revisions().getFirst().object()) : target.name(),
                served.code(), !served.revisions().isEmpty())));
      }
    }
    return requests;
  }

  @Override
  public List<Call> calls() {
    readMore = true;
    List<Call> calls = new ArrayList<>();
    for (Trace.Entry entry : world.trace().entries()) {
      if (entry.event() instanceof Event.Called call) {
        calls.add(new Call(Duration.ofNanos(entry.nanos()), call.work().actor().name(), call.fake(), call.method(),
            call.args(), call.error()));
      }
    }
    return calls;
  }

  @Override
  public Duration now() {
    readMore = true;
    return Duration.ofNanos(world.nanos());
  }
}
