package dev.kubesim.engine.internal.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.internal.kit.KitInstance;
import dev.kubesim.engine.internal.kit.KitProcesses;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.History;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Processes on the kit that do nothing of themselves, so that a test can act as them and see what they see. */
final class Bench {
  static final String MAPS = "/api/v1/namespaces/default/configmaps";

  /** A controller that leaves everything to the test. */
  public static final class Idle implements ControllerDefinition {
    @Override
    public void define(Manager manager, List<String> args) {}
  }

  /** What came back for one request, in words such as "200", "ADDED a" and "Connection reset". */
  final class Heard implements Receiver {
    final List<String> words = new ArrayList<>();
    /** For each of the words, how long after the request it came. */
    final List<Duration> times = new ArrayList<>();
    JsonObject body = JsonObject.EMPTY;
    private final long sentNanos = world.nanos();

    private void hear(String word) {
      words.add(word);
      times.add(Duration.ofNanos(world.nanos() - sentNanos));
    }

    @Override
    public void onResponse(ApiResponse response) {
      body = response.object();
      hear(Integer.toString(response.code()));
    }

    @Override
    public void onFailure(IOException cause) {
      hear(String.valueOf(cause.getMessage()));
    }

    @Override
    public void onEvent(WatchEvent event) {
      boolean failed = event.type() == WatchEvent.Type.ERROR;
      hear(event.type() + " " + (failed ? event.object().integer("code", 0) : Metadata.name(event.object())));
    }

    @Override
    public void onWatchClosed() {
      hear("closed");
    }
  }

  final World world;
  final List<Replica> replicas = new CopyOnWriteArrayList<>();
  final Leadership leadership = new Leadership();
  final Injector injector;

  /** Runs until the processes are up and have elected a leader. The faults wait for {@link #arm}. */
  Bench(int processes, Fault... faults) {
    Scenario scenario = scenario("controllers: [{kit: Idle, name: op, replicas: " + processes + "}]");
    world = World.of(scenario, 1);
    Network network = new Network(world);
    injector = new Injector(world, new Plan(1, List.of(), List.of(faults)), network, replicas, leadership);
    network.interfereWith(injector);
    world.trace().subscribe(leadership);
    for (int i = 0; i < processes; i++) {
      replicas.add(new Replica(world, replica -> KitProcesses.start(world, network, replica),
          new Program.Kit(scenario.controllers().getFirst(), idle()), i));
    }
    replicas.forEach(replica -> replica.restart(Duration.ZERO));
    run(1);
  }

  /** One process, and one fault that is counting from now. */
  static Bench armedWith(Fault fault) {
    return new Bench(1, fault).arm();
  }

  static Fault atFirst(FaultKind kind, int seconds) {
    return new Fault.Disruption(kind, nth(1), 0, Duration.ofSeconds(seconds));
  }

  static Fault atOnce(FaultKind kind, int seconds) {
    return new Fault.Disruption(kind, nth(0), 0, Duration.ofSeconds(seconds));
  }

  static Fault.Trigger nth(int ordinal) {
    return new Fault.Trigger(0, ordinal, Duration.ZERO);
  }

  static Scenario scenario(String spec) {
    return ScenarioFiles.fromDocument(yaml("{apiVersion: kubesim.dev/v1, kind: Scenario, metadata: {name: bench}, "
        + "spec: {steps: [{settle: {}}], " + spec + "}}"), "bench");
  }

  static JsonObject yaml(String text) {
    return (JsonObject) ScenarioParts.parse(text, new Origin("bench", 1));
  }

  static ApiRequest creation(String name) {
    return ApiRequest.post(MAPS, JsonObject.EMPTY.withPath(Json.of(name), "metadata", "name"));
  }

  private static Constructor<Idle> idle() {
    try {
      return Idle.class.getConstructor();
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  Bench arm() {
    injector.arm(0);
    return this;
  }

  void run(double seconds) {
    world.loop().runFor(Duration.ofMillis(Math.round(seconds * 1000)));
  }

  /** The current life of the first replica. */
  KitInstance process() {
    return (KitInstance) replicas.getFirst().instance().orElseThrow();
  }

  /** Sends a request as that process, and gives it the time that an undisturbed answer takes. */
  Heard send(ApiRequest request) {
    Heard heard = new Heard();
    process().context().connection().send(request, heard);
    run(0.05);
    return heard;
  }

  Heard watchFrom(long version) {
    return send(ApiRequest.get(MAPS + "?watch=true&resourceVersion=" + version));
  }

  /** Writes as a scenario's step does. */
  JsonObject step(ApiRequest request) {
    History.Change<ApiResponse> change = world.history().during(() -> world.server().handle(request));
    assertThat(change.result().isSuccess()).as(change.result().object().text("message")).isTrue();
    world.trace().add(new Event.Stepped("writes", change.revisions()));
    return change.result().object();
  }

  /** Empty if there is no such object. */
  Optional<JsonObject> stored(String path) {
    return Optional.of(world.server().handle(ApiRequest.get(path))).filter(ApiResponse::isSuccess)
        .map(ApiResponse::object);
  }

  /** The names of the processes that are running. */
  List<String> running() {
    return replicas.stream().filter(replica -> replica.instance().isPresent()).map(Replica::name).toList();
  }

  /** The holder of the Lease, or empty. */
  String leader() {
    return leadership.holdings().stream().map(holding -> holding.holder().name()).findFirst().orElse("");
  }

  /** What the trace says that faults did. */
  List<String> told() {
    return events(Event.Faulted.class).stream().map(Event.Faulted::what).toList();
  }

  <T extends Event> List<T> events(Class<T> type) {
    return world.trace().entries().stream().map(Trace.Entry::event).filter(type::isInstance).map(type::cast).toList();
  }
}
