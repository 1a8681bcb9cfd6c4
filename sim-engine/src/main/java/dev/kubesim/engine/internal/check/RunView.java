package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.ClusterView;
import dev.kubesim.engine.internal.network.FakeServices;
import dev.kubesim.engine.internal.process.Models;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one evaluation of a Java check sees. It notes what was read, so that only a change to that brings another. */
final class RunView implements ClusterView {
  private final World world;
  private final Models models;
  private final FakeServices fakes;
  private final List<ResourceType> read = new ArrayList<>();
  private Optional<String> unknownKind = Optional.empty();
  private boolean readMore;

  RunView(World world, Models models, FakeServices fakes) {
    this.world = world;
    this.models = models;
    this.fakes = fakes;
  }

  Optional<String> unknownKind() {
    return unknownKind;
  }

  Optional<ResourceType> firstType() {
    return read.stream().findFirst();
  }

  boolean isOutdatedBy(Event event) {
    return readMore || unknownKind.isPresent()
        || event.revisions().stream().anyMatch(revision -> read.stream().anyMatch(revision.type()::sameResource));
  }

  private Optional<ResourceType> typeOf(Class<?> model) {
    Optional<ResourceType> type = world.server().findType(models.apiVersion(model), models.kind(model));
    type.ifPresentOrElse(read::add, () -> unknownKind = Optional.of(models.kind(model)));
    return type;
  }

  @Override
  public <T> List<T> list(Class<T> model) {
    return typeOf(model).stream()
        .flatMap(type -> world.server().objects(type).stream().filter(it -> Kinds.isLive(type, it) && world.counts(it)))
        .map(object -> models.read(object.toBytes(), model)).toList();
  }

  @Override
  public <T> Optional<T> find(Class<T> model, String name) {
    int slash = name.indexOf('/');
    String namespace = slash < 0 ? "default" : name.substring(0, slash);
    return typeOf(model)
        .flatMap(type -> world.server().object(type,
            new ObjectKey(type.namespaced() ? namespace : "", name.substring(slash + 1))))
        .map(object -> models.read(object.toBytes(), model));
  }

  @Override
  public <T> T fake(Class<T> implementation) {
    readMore = true;
    return fakes.implementation(implementation);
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
