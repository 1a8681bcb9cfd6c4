package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For a write that never came: the last change that should have led to it, and what the controllers did instead. */
final class MissingWrite {
  /** Only so many of the latest tasks are asked what they read. */
  private static final int RECENT = 20;
  /** A change that waits this long, behind this many reconciles of other objects, is stuck in a backlog. */
  private static final Duration LONG_WAIT = Duration.ofSeconds(10);
  private static final int BACKLOG = 10;

  private final RunIndex run;
  private final TaskReads looks;
  private final Set<ObjectId> family = new HashSet<>();
  private final List<Task> concerned;
  private final Optional<Write> stimulus;
  private final Optional<Write> wrongWrite;
  private final List<Task> since;

  /** {@code latest} is what last led to a change of a compared field. */
  MissingWrite(RunIndex run, TaskReads looks, List<Compared> compared, Optional<Write> latest) {
    this.run = run;
    this.looks = looks;
    for (Write write : run.writes()) {
      if (compared.stream().anyMatch(it -> it.has(write.revision().type(), write.revision().object()))) {
        adopt(write.object());
      }
    }
    concerned = concernedTasks();
    stimulus = lastChangeToAnInput();
    int from = stimulus.map(write -> write.entry().id()).orElse(0);
    since = concerned.stream().filter(task -> task.last().id() > from).toList();
    wrongWrite = latest.filter(write -> write.isByControllerUnderTest() && write.entry().id() > from);
  }

  /** An object's family is its owners, and the objects whose reconciles wrote it. */
  private void adopt(ObjectId object) {
    if (family.add(object)) {
      run.ownersOf(object).forEach(this::adopt);
      for (Write write : run.writesTo(object)) {
        run.taskOf(write.entry()).filter(Task::isReconcile).flatMap(Task::subject).ifPresent(this::adopt);
      }
    }
  }

  private List<Task> concernedTasks() {
    boolean hasOwn = run.tasks().stream().anyMatch(task -> task.subject().filter(family::contains).isPresent());
    Set<String> reconciling = run.tasks().stream().filter(Task::isReconcile).map(task -> task.actor().controller())
        .collect(Collectors.toSet());
    // Beside reconciles, other threads only pass events on, unless they send something.
    return run.tasks().stream()
        .filter(task -> task.subject().map(subject -> !hasOwn || family.contains(subject))
            .orElseGet(() -> !reconciling.contains(task.actor().controller()) || acts(task)))
        .toList();
  }

  private List<Task> recent() {
    return latestOf(concerned);
  }

  private static List<Task> latestOf(List<Task> tasks) {
    return tasks.subList(Math.max(0, tasks.size() - RECENT), tasks.size());
  }

  private static boolean acts(Task task) {
    return !task.writes().isEmpty() || task.events().stream().anyMatch(entry -> entry.event() instanceof Event.Called
        || (entry.event() instanceof Event.Served served && isRefusal(served)));
  }

  /** That an object is not there is an answer like any other. */
  static boolean isRefusal(Event.Served served) {
    return !served.refusal().isEmpty()
        && !(served.method().equals("GET") && served.code() == HttpURLConnection.HTTP_NOT_FOUND);
  }

  /** A step's or a fault's change to what the tasks read, or the cluster's deletion of what they are for. */
  private Optional<Write> lastChangeToAnInput() {
    Set<ObjectId> subjects = new HashSet<>();
    concerned.forEach(task -> task.subject().ifPresent(subjects::add));
    Set<ObjectId> inputs = new HashSet<>(family);
    inputs.addAll(subjects);
    for (Task task : recent()) {
      inputs.addAll(looks.subjectsOf(task));
      looks.of(task, task.last()).forEach(look -> inputs.addAll(look.objects()));
    }
    for (Write write : run.writes().reversed()) {
      if (write.author().isEmpty()
          ? inputs.contains(write.object()) && write.isNews()
          : write.isByCluster() && write.verb() == Write.Verb.DELETE && subjects.contains(write.object())) {
        return Optional.of(write);
      }
    }
    return Optional.empty();
  }

  Optional<Write> stimulus() {
    return stimulus;
  }

  /** A write that did follow the last change, and left a compared field as the check found it. */
  Optional<Write> wrongWrite() {
    return wrongWrite;
  }

  /** The tasks that were not over by the last change. */
  List<Task> tasks() {
    return since;
  }

  Optional<Task> lastTask() {
    return concerned.isEmpty() ? Optional.empty() : Optional.of(concerned.getLast());
  }

  boolean sawTheChange(Task task) {
    return stimulus.filter(write -> looks.of(task, task.last()).stream().anyMatch(look -> look.shows(write)))
        .isPresent();
  }

  /** Whether the last task failed, and had not read this object, so that no change to it need have helped. */
  boolean failedRegardlessOf(ObjectId object) {
    return lastTask().filter(task -> !task.error().isEmpty()
        && looks.of(task, task.last()).stream().noneMatch(look -> look.objects().contains(object))).isPresent();
  }

  /** The last step that wrote something, if the tasks cannot be seen to have read that. */
  Optional<Trace.Entry> laterStep() {
    return lastStep().filter(step -> stimulus.filter(write -> write.entry().id() >= step.id()).isEmpty());
  }

  private Optional<Trace.Entry> lastStep() {
    return run.writes().reversed().stream().map(Write::entry).filter(entry -> entry.event() instanceof Event.Stepped)
        .findFirst().filter(step -> !run.trace().isSetUp(step.id() - 1));
  }

  void keep(Clues clues) {
    stimulus.ifPresent(write -> {
      clues.keep(write, Clues.CAUSE);
      keepWhatBecameOf(write, clues);
    });
    laterStep().or(() -> lastStep().filter(_ -> stimulus.filter(Write::isByCluster).isPresent()))
        .ifPresent(step -> clues.keep(step, Clues.INDIRECT));
    Set<Task> struck = new HashSet<>();
    for (Trace.Entry entry : run.trace().entries()) {
      if (entry.event() instanceof Event.Faulted) {
        run.struckBy(entry).ifPresent(struck::add);
      }
    }
    for (Task task : since.isEmpty() ? lastTask().stream().toList() : since) {
      keepTrouble(task, clues);
      boolean cutShort = struck.contains(task) || (task.isReconcile() && task.end().isEmpty());
      if (wrongWrite.isEmpty() || cutShort) {
        task.writes().forEach(write -> clues.keep(write, cutShort ? Clues.INDIRECT : Clues.CONTEXT));
        task.events().stream().filter(entry -> entry.event() instanceof Event.Called)
            .forEach(call -> clues.keep(call, cutShort ? Clues.INDIRECT : Clues.CONTEXT));
      }
    }
    if (wrongWrite.isEmpty()) {
      keepIdling(struck, clues);
    }
  }

  /** The tasks at the very end that found nothing to do. */
  private void keepIdling(Set<Task> struck, Clues clues) {
    int from = stimulus.map(write -> write.entry().id()).orElse(0);
    for (Task task : since.reversed()) {
      if (acts(task) || !task.error().isEmpty() || struck.contains(task) || task.first().id() < from) {
        return;
      }
      List<TaskRead> reads = looks.of(task, task.last());
      clues.keep(new Clue.Idled(task, reads), Clues.CAUSE);
      reads.stream().filter(read -> task.equals(since.getLast())
          && read.unwatched().stream().anyMatch(write -> family.contains(write.object())))
          .forEach(read -> clues.keep(new Clue.Looked(read), Clues.CAUSE));
    }
  }

  private void keepWhatBecameOf(Write write, Clues clues) {
    Actor actor = lastTask().map(Task::actor).or(this::lastProcess).map(this::lastLifeOf).orElse(null);
    if (actor == null) {
      return;
    }
    String kind = write.object().kind();
    Trace.Entry arrival = run.lineage().arrivalOf(actor, kind, write.version()).orElse(null);
    int arrived = (arrival == null ? write.entry() : arrival).id();
    // A task that began earlier may yet have seen it, but a loop can have thousands of those.
    List<Task> earlier = since.stream().filter(task -> task.first().id() <= arrived).toList();
    Task next = latestOf(earlier).stream().filter(this::sawTheChange).findFirst()
        .or(() -> since.stream().filter(task -> task.first().id() > arrived).findFirst()).orElse(null);
    if (next == null) {
      Clue.Fate fate = fateOf(write, actor, arrival);
      boolean arrives = arrival != null && (fate == Clue.Fate.DELIVERED || fate == Clue.Fate.LISTED);
      clues.keep(new Clue.Unheeded(arrives ? Objects.requireNonNull(arrival) : write.entry(), write, actor, fate),
          Clues.WITNESS);
      run.lineage().holdupOf(actor, kind, write.version()).ifPresent(holdup -> clues.keep(holdup, Clues.CAUSE));
      keepLastLookAt(write.object(), clues);
    } else if (arrival != null && next.isReconcile() && next.first().nanos() - arrival.nanos() >= LONG_WAIT.toNanos()) {
      long behind = run.tasks().stream().filter(task -> task.isReconcile() && task.actor().equals(actor)
          && task.first().id() > arrived && task.first().id() < next.first().id()).count();
      if (behind >= BACKLOG) {
        clues.keep(new Clue.Queued(arrival, write, next, behind), Clues.WITNESS);
      }
    }
  }

  private Clue.Fate fateOf(Write write, Actor actor, Trace.@Nullable Entry arrival) {
    if (arrival == null) {
      return run.lineage().watches(actor, write.object().kind()) ? Clue.Fate.NEVER_DELIVERED : Clue.Fate.NOT_WATCHED;
    }
    if (!(arrival.event() instanceof Event.Delivered delivery)) {
      return Clue.Fate.LISTED;
    }
    return Metadata.resourceVersion(delivery.event().object()) == write.version()
        ? Clue.Fate.DELIVERED
        : Clue.Fate.NEVER_DELIVERED;
  }

  /** It shows that the controller does depend on an object that is not its subject. */
  private void keepLastLookAt(ObjectId object, Clues clues) {
    if (recent().stream().anyMatch(task -> looks.subjectsOf(task).contains(object))) {
      return;
    }
    for (Task task : recent().reversed()) {
      for (TaskRead look : looks.of(task, task.last())) {
        if (look.objects().contains(object)) {
          clues.keep(new Clue.Looked(look.missing(look.lacked())), Clues.INDIRECT);
          return;
        }
      }
    }
  }

  private Optional<Actor> lastProcess() {
    return starts().findFirst();
  }

  private Actor lastLifeOf(Actor actor) {
    return starts().filter(other -> other.name().equals(actor.name())).findFirst().orElse(actor);
  }

  /** Latest first. */
  private Stream<Actor> starts() {
    return run.trace().entries().reversed().stream()
        .flatMap(entry -> entry.event() instanceof Event.Started start ? Stream.of(start.actor()) : Stream.empty());
  }

  /** The refusals and errors of a task that nothing later made good. */
  private void keepTrouble(Task task, Clues clues) {
    boolean lasts = !task.error().isEmpty() && concerned.reversed().stream().filter(task::continues).findFirst()
        .filter(last -> sameError(last.error(), task.error())).isPresent();
    boolean told = false;
    for (Trace.Entry entry : task.events()) {
      if (entry.event() instanceof Event.Served served && isRefusal(served)) {
        boolean fatal = lasts && failsOf(task.error(), served);
        if (fatal || (served.target().filter(Kinds::isBackground).isEmpty() && !wasMadeGood(entry, served))) {
          clues.keep(new Clue.Refused(entry, served, fatal), Clues.CAUSE);
          told |= fatal;
        }
      }
    }
    if (lasts && !told) {
      clues.keep(task.end().orElseThrow(), Clues.CAUSE);
    }
  }

  static boolean sameError(String one, String other) {
    return withoutNumbers(one).equals(withoutNumbers(other));
  }

  static String withoutNumbers(String error) {
    return error.replaceAll("\\d+", "");
  }

  /** A client's exception quotes the start of the server's message, or at least its code. */
  private static boolean failsOf(String error, Event.Served refused) {
    return error.contains(refused.refusal().substring(0, Math.min(refused.refusal().length(), 30)))
        || error.contains(Integer.toString(refused.code()));
  }

  private boolean wasMadeGood(Trace.Entry entry, Event.Served refused) {
    String path = refused.uri().split("\\?", -1)[0];
    return concerned.reversed().stream().takeWhile(task -> task.last().id() > entry.id())
        .flatMap(task -> task.events().stream())
        .anyMatch(later -> later.id() > entry.id() && later.event() instanceof Event.Served served
            && served.refusal().isEmpty() && served.method().equals("GET") == refused.method().equals("GET")
            && served.work().actor().controller().equals(refused.work().actor().controller())
            && served.uri().split("\\?", -1)[0].equals(path));
  }
}
