package dev.kubesim.engine.internal.world;

import dev.kubesim.agent.Machine;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.History;
import dev.kubesim.engine.internal.trace.Library;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The clock, the API server and the record of one run, and its outcome once anything has decided that. */
public final class World implements AutoCloseable {
  private static final int LOG_LINES_OF_A_PROCESS = 1000;

  private final Scenario scenario;
  private final Choices choices;
  private final boolean findsCallSites;
  private final EventLoop loop = new EventLoop();
  private final ApiServer server;
  private final History history = new History();
  private final Machine machine;
  private final Trace trace;
  private final Map<String, Deque<Failure.Line>> logs = new LinkedHashMap<>();
  private final Map<Figure, Long> peaks = new EnumMap<>(Figure.class);
  private final SortedSet<String> judged = new TreeSet<>();
  private final SortedSet<String> advice = new TreeSet<>();
  private final List<Runnable> lastLooks = new ArrayList<>();
  private final SortedSet<String> warnings = new TreeSet<>();
  private final SortedMap<String, Miss> misses = new TreeMap<>();
  private final Map<Actor, Controller> controllers = new HashMap<>();
  private final Map<Actor, Map<Library, String>> releases = new HashMap<>();
  private final Map<String, String> mainFailures = new HashMap<>();
  private final Replaced replaced = new Replaced(history);
  private @Nullable Outcome outcome;
  private long disturbedUntilNanos;
  private long lagsUntilNanos;
  private boolean reserved;
  private final Map<String, Integer> namesakes = new HashMap<>();
  private int actors;
  private int reconciles;

  /** Finding call sites is slow, and changes nothing else. */
  public World(Scenario scenario, long seed, boolean findsCallSites) {
    this.scenario = scenario;
    this.choices = Choices.of(seed);
    this.findsCallSites = findsCallSites;
    server = ApiServer.create(loop, choices.stream("server"));
    server.onRevision(this::record);
    machine = Machine.start(loop, choices.stream("machine"),
        choices.stream("order").oneOf(List.of(Machine.Order.values())));
    trace = new Trace(loop::elapsedNanos, machine::schedule);
  }

  public Scenario scenario() {
    return scenario;
  }

  public Choices choices() {
    return choices;
  }

  public EventLoop loop() {
    return loop;
  }

  public long nanos() {
    return loop.elapsedNanos();
  }

  public ApiServer server() {
    return server;
  }

  public History history() {
    return history;
  }

  public Machine machine() {
    return machine;
  }

  public Trace trace() {
    return trace;
  }

  public boolean findsCallSites() {
    return findsCallSites;
  }

  public Actor newActor(String controller, String name, boolean underTest) {
    // The hash in a Pod's name changes with any value in its template, and the schedule should not.
    String stable = name.replaceFirst("-\\w{6,10}(-\\w{5})$", "$1");
    return new Actor(controller, name, ++actors, underTest,
        Trace.mix(stable.hashCode(), namesakes.merge(stable, 1, Integer::sum)));
  }

  /** The scenario's controller that a process under test belongs to. */
  public Controller controllerOf(Actor actor) {
    return Objects.requireNonNull(controllers.get(actor));
  }

  /** Says what a process under test runs, which a step may have changed from what the scenario began with. */
  public void runsAs(Actor actor, Controller controller) {
    controllers.put(actor, controller);
  }

  /** Whether the cluster runs this built-in controller itself, out of the reach of faults. */
  public boolean runsItsOwn(String builtin) {
    return scenario.cluster().controllers() && !scenario.cluster().without().contains(builtin)
        && scenario.controllers().stream().noneMatch(it -> it.program().equals(new Controller.Builtin(builtin)));
  }

  /** Notes whether something has happened that must in at least one run of a search. */
  public void note(String name, Miss miss) {
    misses.merge(name, miss, Miss::and);
  }

  public SortedMap<String, Miss> misses() {
    return misses;
  }

  /** Tells the user of something that makes this run's verdict worth less. Equal warnings are printed once. */
  public void warn(String warning) {
    warnings.add(warning);
  }

  public SortedSet<String> warnings() {
    return warnings;
  }

  /** The release of each known library that a process has been seen to use. */
  public Map<Library, String> releases(Actor actor) {
    return releases.computeIfAbsent(actor, _ -> new EnumMap<>(Library.class));
  }

  /** Notes a fault that writes nothing. */
  public void faulted(Fault fault, String what) {
    trace.add(new Event.Faulted(fault, what, List.of()));
  }

  /** A fault lasts this long, so quiet before its end does not mean that the cluster has settled. */
  public void disturbedFor(Duration duration) {
    disturbedUntilNanos = Math.max(disturbedUntilNanos, nanos() + duration.toNanos());
  }

  /** A controller under test may be missing watch events for this long. */
  public void lagsFor(Duration duration) {
    lagsUntilNanos = Math.max(lagsUntilNanos, nanos() + duration.toNanos());
  }

  public boolean isLagging() {
    return nanos() < lagsUntilNanos;
  }

  public long disturbedUntilNanos() {
    return disturbedUntilNanos;
  }

  /** Notes that a fault has deleted an object, to make it again. */
  public void replacing(String uid) {
    replaced.add(uid);
  }

  /** False for what a replaced object owned, directly or not, which is only waiting to be collected. */
  public boolean counts(JsonObject object) {
    return !replaced.owns(object);
  }

  private void record(Revision revision) {
    history.add(revision);
    replaced.note(revision);
  }

  /** Whether it is a controller under test that is not one of kubesim's own. */
  public boolean isUsers(Actor actor) {
    return actor.underTest() && !(controllerOf(actor).program() instanceof Controller.Builtin);
  }

  /** Ends the run with a built-in check's violation, unless the scenario ignores that check. */
  public void breaks(Outcome.Broken broken) {
    if (checks(broken)) {
      conclude(broken);
    }
  }

  public boolean checks(Outcome.Broken broken) {
    return scenario.ignored().stream().noneMatch(check -> check.label().equals(broken.check()));
  }

  public void judged(BuiltinCheck check) {
    if (checks(check)) {
      judged(check.label());
    }
  }

  /** A reconcile's subject leaves a queue, where it was one of {@code depth}. */
  public void dequeued(long waitedNanos, int depth) {
    peaks.merge(Figure.QUEUE_WAIT, waitedNanos, Math::max);
    peaks.merge(Figure.QUEUE_DEPTH, (long) depth, Math::max);
  }

  public Map<Figure, Long> peaks() {
    return peaks;
  }

  public int nextReconcileNumber() {
    return ++reconciles;
  }

  public int reconciles() {
    return reconciles;
  }

  public Optional<ResourceType> typeOf(RequestTarget target) {
    return server.types().stream()
        .filter(type -> type.plural().equals(target.plural()) && type.group().equals(target.group())).findFirst();
  }

  /** A plain list request for whatever {@code target} selects. */
  public static String selection(ResourceType type, RequestTarget target) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (String name : List.of("labelSelector", "fieldSelector")) {
      String selector = target.query().getOrDefault(name, "");
      if (!selector.isEmpty()) {
        query.add(name + "=" + URLEncoder.encode(selector, StandardCharsets.UTF_8));
      }
    }
    return type.path(target.namespace()) + query;
  }

  /** Settles which check has broken, but lets the run go on until the result is called, to show how far it goes. */
  public Consumer<Outcome> reserveOutcome() {
    reserved = true;
    return reached -> {
      reserved = false;
      conclude(reached);
    };
  }

  /** Runs {@code look} as the run ends, when it can still warn. */
  public void atEnd(Runnable look) {
    lastLooks.add(look);
  }

  /** Ends the run. The first outcome stands. */
  public void conclude(Outcome reached) {
    if (outcome == null && !reserved) {
      outcome = reached;
      lastLooks.forEach(Runnable::run);
      trace.close();
    }
  }

  public Optional<Outcome> outcome() {
    return Optional.ofNullable(outcome);
  }

  public boolean isOver() {
    return outcome != null;
  }

  public boolean checks(BuiltinCheck check) {
    return !scenario.ignored().contains(check);
  }

  /** Notes that a check had something to judge. */
  public void judged(String check) {
    judged.add(check);
  }

  public SortedSet<String> judged() {
    return judged;
  }

  public SortedSet<String> advice() {
    return advice;
  }

  public void deadlocked(String process, String stacks) {
    if (checks(BuiltinCheck.DEADLOCK)) {
      conclude(new Outcome.Broken(BuiltinCheck.DEADLOCK.label(), "no threads that wait for each other's locks",
          "a deadlock in " + process, stacks, false, Optional.empty(), Optional.of(new Failure.Hint(
              "these threads take the same locks in different orders.", "take locks in one order everywhere."))));
    }
  }

  public void mainFailed(String controller, Throwable cause) {
    advice.add("the main method of " + controller + " threw " + Errors.summary(cause));
    mainFailures.put(controller, Errors.stack(cause));
  }

  /** The stack of the last exception that ended a controller's main method. */
  public Optional<String> mainFailure(String controller) {
    return Optional.ofNullable(mainFailures.get(controller));
  }

  public void log(String process, String line) {
    Deque<Failure.Line> log = logs.computeIfAbsent(process, _ -> new ArrayDeque<>());
    if (log.size() == LOG_LINES_OF_A_PROCESS) {
      log.remove();
    }
    log.add(new Failure.Line(Duration.ofNanos(nanos()), process, line, ""));
  }

  public List<Failure.Line> log() {
    return logs.values().stream().flatMap(Deque::stream).sorted(Comparator.comparing(Failure.Line::time)).toList();
  }

  @Override
  public void close() {
    trace.close();
    machine.close();
  }
}
