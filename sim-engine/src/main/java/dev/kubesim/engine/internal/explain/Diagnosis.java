package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.FaultKind;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names a cause where a slice shows one. Each rule asks only about the slice's own clues, and says no more than they
 * do. Where none fits, the story stands alone.
 */
final class Diagnosis {
  private final RunIndex run;
  private final Evidence evidence;
  private final Clues clues;
  private final StoryNames names;
  private final StoryWording wording;
  private final BiPredicate<Actor, Actor> runSameCode;
  /** The write of a controller under test that led to the failure, and the task that made it. */
  private final Optional<Write> write;
  private final Optional<Task> task;

  Diagnosis(RunIndex run, Evidence evidence, StoryNames names, StoryWording wording,
      BiPredicate<Actor, Actor> runSameCode) {
    this.run = run;
    this.evidence = evidence;
    this.clues = evidence.clues();
    this.names = names;
    this.wording = wording;
    this.runSameCode = runSameCode;
    write = evidence.culprit().flatMap(entry -> run.writesBy(entry).stream().findFirst());
    task = evidence.culprit().flatMap(run::taskOf);
  }

  Optional<Failure.Hint> cause() {
    List<Supplier<Optional<Failure.Hint>>> rules = List.of(
        () -> WebhookLines.notIdempotent(run, clues.happened(Event.Reviewed.class)), this::loop, this::backlog,
        this::staleRead, this::unwatchedChild, this::unheededChange, this::unfinishedWork, this::lastingFailure,
        this::droppedRequest,
        this::repeatedEffect,
        this::sharedObject, this::otherValueAfterRestart, this::ignoredChange);
    return rules.stream().flatMap(rule -> rule.get().stream()).findFirst();
  }

  private static Optional<Failure.Hint> hint(String cause, String fix) {
    return Optional.of(new Failure.Hint(cause, fix));
  }

  /** The code that made a request or a call, as the subject of a sentence. */
  private static String site(Trace.Entry entry) {
    String site = StoryWording.siteOf(entry);
    return site.isEmpty() ? entry.event().by().map(Actor::controller).orElse("") : site;
  }

  private List<Write> wrote() {
    return clues.needed(Clue.Wrote.class).stream().map(Clue.Wrote::write).toList();
  }

  private Optional<Failure.Hint> loop() {
    Write last = write.filter(it -> evidence.witness().repeats() && it.verb() == Write.Verb.UPDATE).orElse(null);
    Write before =
        last == null ? null : run.lastWrite(last.object(), last.version() - 1, last::sharesAFieldWith).orElse(null);
    if (last == null || before == null) {
      return Optional.empty();
    }
    String object = names.of(last.object());
    Optional<Clue.Respelt> respelt = clues.needed(Clue.Respelt.class).stream().findFirst();
    if (respelt.isPresent() && before.isBy(last.author().orElseThrow().controller())) {
      return hint(site(last.entry()) + " changes " + object + " each time that it runs, and each change wakes it again."
          + " The server stores " + respelt.get().change().path() + " in another form than it is sent.",
          "compare with the server's own spelling of that value, and write only when something differs.");
    }
    if (before.isBy(last.author().orElseThrow().controller())) {
      return hint(
          site(last.entry()) + " changes " + object + " each time that it runs, and each change wakes it again.",
          "write only when something that the controller manages differs, and leave times and counters out of that.");
    }
    return last.undone(before)
        .flatMap(field -> hint(site(last.entry()) + " and " + site(before.entry()) + " each undo the other's change to "
            + field.path() + " of " + object + ".", "leave the field out of what one of them writes."));
  }

  private Optional<Failure.Hint> backlog() {
    return clues.needed(Clue.Queued.class).stream().findFirst()
        .flatMap(queued -> hint(wording.change(queued.write()) + " waited in the queue behind "
            + Phrases.counted(queued.behind(), "other reconcile") + ".",
            "let real changes overtake a resync, or add workers."));
  }

  /** The write undid what its read had missed, or made or removed what it had already made or removed. */
  private Optional<Failure.Hint> staleRead() {
    Write made = write.orElse(null);
    for (Clue.Looked looked : made == null ? List.<Clue.Looked>of() : clues.needed(Clue.Looked.class)) {
      TaskRead look = looked.look();
      for (Write missed : task.filter(look.task()::equals).isPresent() ? look.missed() : List.<Write>of()) {
        Optional<Failure.Hint> hint = missedBy(Objects.requireNonNull(made), look, missed);
        if (hint.isPresent()) {
          return hint;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Failure.Hint> missedBy(Write made, TaskRead look, Write missed) {
    String site = site(made.entry());
    boolean own = missed.isBy(look.task().actor().controller());
    Optional<FieldChange> undone = made.undone(missed).filter(field -> !own || !field.path().startsWith("status"));
    if (undone.isPresent()) {
      return hint(site + " wrote back a copy of " + names.of(made.object()) + " that it had read before rv "
          + missed.version() + ", and so undid that change to " + undone.get().path() + ".",
          "send the resourceVersion that was read, or patch only the fields that the controller manages.");
    }
    if (made.verb() == Write.Verb.CREATE && missed.verb() == Write.Verb.DELETE && made.object().equals(missed.object())
        && look.source() == TaskRead.Source.SUBJECT && made.entry().event() instanceof Event.Served served
        && served.method().equals("PATCH")) {
      return hint("a server-side apply brought back " + names.of(made.object())
          + " just after it was deleted. The Java Operator SDK adds its finalizer that way.",
          "make spec required in the CRD, or configure the SDK with withUseSSAToPatchPrimaryResource(false).");
    }
    boolean held = run.lineage().holdupOf(look.task().actor(), look.kind(), missed.version()).isPresent();
    boolean again = made.verb() == missed.verb() && made.object().kind().equals(missed.object().kind());
    if (look.source().isCache() && look.lacked().contains(missed) && own && missed.verb() != Write.Verb.UPDATE
        && (again || held)) {
      return hint(site + " acts on a cache that lacks its own "
          + (missed.verb() == Write.Verb.CREATE ? "create of " : "delete of ") + names.of(missed.object()) + ".",
          "track such writes until the cache shows them, or ask the API server before acting on what it lacks.");
    }
    return Optional.empty();
  }

  /** A controller looked in its cache for a compared object of its own making, which that cache will never hold. */
  private Optional<Failure.Hint> unwatchedChild() {
    for (Clue.Looked looked : clues.needed(Clue.Looked.class)) {
      String controller = looked.look().task().actor().controller();
      for (Write made : looked.look().unwatched()) {
        if (made.isBy(controller) && evidence.witness().compared().stream()
            .anyMatch(compared -> compared.has(made.revision().type(), made.revision().after()))) {
          return hint(controller + " made " + names.of(made.object()) + ", which its own watch of "
              + Phrases.plural(made.object().kind()) + " leaves out, so its cache never shows it.",
              "give the object the labels that the informer selects, or widen the informer.");
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Failure.Hint> unheededChange() {
    Clue.Unheeded clue = clues.needed(Clue.Unheeded.class).stream().findFirst().orElse(null);
    if (clue == null || evidence.witness().compared().isEmpty() || !clues.happened(Event.Ended.class).isEmpty()
        || evidence.aftermath().filter(it -> it.laterStep().isPresent() || it.failedRegardlessOf(clue.write().object()))
            .isPresent()) {
      return Optional.empty();
    }
    String controller = clue.actor().controller();
    String change = wording.change(clue.write());
    String kinds = Phrases.plural(clue.write().object().kind());
    boolean reads = clues.needed(Clue.Looked.class).stream()
        .anyMatch(looked -> looked.look().objects().contains(clue.write().object()));
    return switch (clue.fate()) {
      case NOT_WATCHED -> reads
          ? hint(controller + " read " + names.of(clue.write().object()) + " before "
              + (clue.write().verb() == Write.Verb.CREATE ? "it existed" : "it changed") + ", and never looked again.",
              "watch " + kinds + ", or try again later.")
          : Optional.empty();
      case NEVER_DELIVERED -> run.lineage().holdupOf(clue.actor(), clue.write().object().kind(), clue.write().version())
          .filter(holdup -> holdup.event() instanceof Event.Faulted)
          .flatMap(_ -> hint(controller + " never heard of " + change + ", since its watch did not recover.",
              "use an informer, or list and watch again whenever a watch ends."));
      case LISTED -> hint(controller + " got no event for " + change + ", and did nothing when its list showed it.",
          "compare all that exists with what should after every list, or hold deletions up with a finalizer.");
      case DELIVERED -> hint(controller + " heard of " + change + ", and did no work for it.",
          "check its event filters, and that this object is mapped to those that depend on it.");
    };
  }

  /** The last word of a task was an error or a refusal, and nothing made that good. */
  private Optional<Failure.Hint> lastingFailure() {
    if (evidence.aftermath().isEmpty()) {
      return Optional.empty();
    }
    List<Clue.Refused> refusals = clues.needed(Clue.Refused.class).stream()
        .filter(refused -> refused.fatal() || (wasToWriteCompared(refused.request())
            && write.filter(made -> made.entry().id() > refused.entry().id()).isEmpty()))
        .toList();
    if (!refusals.isEmpty()) {
      Clue.Refused last = refusals.getLast();
      Event.Served request = last.request();
      long tries = refusals.stream().filter(it -> it.request().uri().equals(request.uri())).count();
      String what = site(last.entry()) + " tried to " + wording.request(request);
      if (request.code() == HttpURLConnection.HTTP_CONFLICT && !request.method().equals("POST") && tries == 1) {
        return hint(what + ", was refused with a conflict, and never sent that write again.",
            "after a conflict, work from an unchanged copy of the newest object and try again.");
      }
      return hint(
          what + (tries == 1 ? ", and got " : " " + tries + " times, and each time got ") + wording.code(request) + ".",
          "change the request so that it can be accepted, or handle the refusal and go on.");
    }
    return clues.happened(Event.ReconcileEnded.class).reversed().stream().flatMap(end -> run.taskOf(end).stream())
        .findFirst()
        .flatMap(failed -> hint(
            "the last reconcile of " + names.of(failed.subject().orElseThrow()) + " failed with " + failed.error(),
            "handle that error; if it passes with time, allow more retries. The replay file has the log."));
  }

  /** A fault spoiled the last request that a controller ever sent about the matter, and its process went on. */
  private Optional<Failure.Hint> droppedRequest() {
    List<Task> tasks = evidence.aftermath().map(MissingWrite::tasks).orElse(List.of());
    for (Trace.Entry fault : clues.happened(Event.Faulted.class).reversed()) {
      Task struck = run.struckBy(fault).filter(tasks::contains).orElse(null);
      boolean answered = run.trace().entries().stream().anyMatch(entry -> entry.event() instanceof Event.Replied
          && run.lineage().waker(entry).filter(waker -> waker.id() == fault.id()).isPresent());
      boolean wentOn = tasks.stream().flatMap(it -> it.events().stream())
          .anyMatch(entry -> entry.id() > fault.id() && entry.event() instanceof Event.Served);
      boolean hung = fault.event() instanceof Event.Faulted faulted && faulted.fault().kind() == FaultKind.HANG;
      if (struck != null && (answered || hung) && !wentOn && !evidence.witness().compared().isEmpty()) {
        String what = answered ? " got an error for a request" : " gave up waiting for the answer to a request";
        return hint(names.of(struck) + what + ", and never sent it again.",
            "let such an error fail the work, so that it is tried again.");
      }
    }
    return Optional.empty();
  }

  private boolean wasToWriteCompared(Event.Served refused) {
    boolean needless = (refused.code() == HttpURLConnection.HTTP_CONFLICT && refused.method().equals("POST"))
        || refused.code() == HttpURLConnection.HTTP_NOT_FOUND;
    return !needless && !refused.method().equals("GET") && refused.target().filter(target -> evidence.witness()
        .compared().stream().anyMatch(compared -> compared.type().plural().equals(target.plural()))).isPresent();
  }

  /** A call or a create that an earlier process had made, or whose answer a fault took. */
  private Optional<Failure.Hint> repeatedEffect() {
    if (evidence.culprit().isEmpty()) {
      return Optional.empty();
    }
    Set<Integer> unanswered = new HashSet<>();
    for (Trace.Entry fault : clues.happened(Event.Faulted.class)) {
      run.struckBy(fault).ifPresent(struck -> struck.events().forEach(entry -> unanswered.add(entry.id())));
    }
    // A loop has thousands, so each is compared only with the first and with those that got no answer.
    Map<Object, List<Clue>> suspects = new HashMap<>();
    Optional<Failure.Hint> last = Optional.empty();
    for (Clue later : clues.needed()) {
      Object effect = effectOf(later);
      if (effect == null) {
        continue;
      }
      List<Clue> earlier = suspects.computeIfAbsent(effect, _ -> new ArrayList<>());
      for (Clue other : earlier) {
        boolean restarted = !other.entry().event().by().equals(later.entry().event().by());
        if (restarted || unanswered.contains(other.entry().id())) {
          last = repeats(later, restarted ? "in an earlier process." : "in a request that got no answer.");
          break;
        }
      }
      if (earlier.isEmpty() || unanswered.contains(later.entry().id())) {
        earlier.add(later);
      }
    }
    return last;
  }

  private Optional<Failure.Hint> repeats(Clue effect, String after) {
    if (effect instanceof Clue.Wrote(Write made)) {
      return hint(
          site(effect.entry()) + " makes " + names.of(made.object()) + ", the like of which it had already made "
              + after,
          "work out what is due from the cluster's objects, and give what is created a fixed name.");
    }
    return hint(site(effect.entry()) + " repeats " + ((Event.Called) effect.entry().event()).name()
        + ", which had already taken effect " + after,
        "send an idempotency key, or first ask the service whether it has been done.");
  }

  /** Equal for two calls or creates that ask for the same. Pods are left out, since they are meant to be alike. */
  private static @Nullable Object effectOf(Clue clue) {
    if (clue instanceof Clue.Wrote(Write made) && made.verb() == Write.Verb.CREATE && made.isByControllerUnderTest()
        && !Kinds.isPod(made.revision().type())) {
      JsonObject object = made.revision().object();
      return List.of(object.without("metadata"), Metadata.labels(object), Metadata.owners(object));
    }
    return clue.entry().event() instanceof Event.Called call && call.error().isEmpty() && !call.method().equals("GET")
        ? List.of(call.name(), call.args())
        : null;
  }

  /** The earlier write of a controller under test that the culprit overwrote. */
  private Optional<Write> overwritten() {
    return write.filter(made -> made.verb() == Write.Verb.UPDATE)
        .flatMap(made -> wrote().reversed().stream().filter(it -> it.version() < made.version()
            && it.object().equals(made.object()) && it.isBy(made.author().orElseThrow().controller())).findFirst());
  }

  private Optional<Failure.Hint> sharedObject() {
    ObjectId mine = task.flatMap(Task::subject).orElse(null);
    ObjectId other = overwritten().flatMap(it -> run.taskOf(it.entry())).flatMap(Task::subject).orElse(null);
    if (mine == null || other == null || mine.equals(other) || !mine.kind().equals(other.kind())) {
      return Optional.empty();
    }
    return hint("the reconciles of " + names.of(other) + " and " + names.of(mine) + " both write "
        + names.of(write.orElseThrow().object()) + ", and the later overwrites the earlier.",
        "give each its own object, with a name that includes all that tells them apart.");
  }

  /** A new process's first write differs from its predecessor's, though nobody else has changed what it read. */
  private Optional<Failure.Hint> otherValueAfterRestart() {
    Write earlier = overwritten().orElse(null);
    if (earlier == null || task.isEmpty()) {
      return Optional.empty();
    }
    Write made = write.orElseThrow();
    Actor before = earlier.author().orElseThrow();
    Actor now = task.get().actor();
    boolean unchanged = run.writes().stream().noneMatch(other -> other.version() > earlier.version()
        && other.version() < made.version() && !other.isByControllerUnderTest() && other.isNews()
        && (!other.isByCluster() || made.changes().stream().anyMatch(it -> it.path().startsWith("status."))));
    if (before.equals(now) || !runSameCode.test(before, now) || !unchanged) {
      return Optional.empty();
    }
    return hint(site(made.entry()) + " writes something else to " + names.of(made.object())
        + " after a restart, though no step or fault has changed an object.",
        "work each value out from the cluster's objects alone, and not from memory, the time or a hash's order.");
  }

  /** A task did part of its work before a fault stopped it, and those after it found nothing wrong. */
  private Optional<Failure.Hint> unfinishedWork() {
    MissingWrite aftermath = evidence.aftermath().filter(it -> it.wrongWrite().isEmpty()).orElse(null);
    if (aftermath == null || aftermath.tasks().isEmpty() || evidence.witness().compared().isEmpty()) {
      return Optional.empty();
    }
    Task last = aftermath.tasks().getLast();
    for (Task cut : aftermath.tasks()) {
      boolean struck = clues.happened(Event.Faulted.class).stream()
          .anyMatch(fault -> run.struckBy(fault).filter(cut::equals).isPresent());
      boolean stopped = cut.isReconcile()
          ? (cut.end().isEmpty() && !cut.actor().equals(last.actor())) || (struck && !cut.error().isEmpty())
          : struck && !cut.actor().equals(last.actor());
      if (stopped && !cut.equals(last) && last.error().isEmpty() && !cut.writes().isEmpty()) {
        return hint(names.of(cut) + " was cut short after it had " + wording.done(cut.writes().getLast())
            + ", and nothing later finished its work.",
            "compare every object with what it should be each time, make each step safe to repeat, and record"
                + " progress last.");
      }
    }
    return Optional.empty();
  }

  /** With no fault in the way, a reconcile saw an edit, succeeded, and left alone a child that it had written. */
  private Optional<Failure.Hint> ignoredChange() {
    MissingWrite aftermath = evidence.aftermath().filter(it -> it.wrongWrite().isEmpty() && it.laterStep().isEmpty())
        .orElse(null);
    Write edit =
        aftermath == null ? null : aftermath.stimulus().filter(it -> it.verb() == Write.Verb.UPDATE).orElse(null);
    if (aftermath == null || edit == null || !clues.happened(Event.Faulted.class).isEmpty()
        || !clues.needed(Clue.Refused.class).isEmpty()
        || aftermath.tasks().stream().anyMatch(it -> !it.writes().isEmpty() || !it.error().isEmpty())) {
      return Optional.empty();
    }
    Task saw = aftermath.tasks().stream().filter(it -> it.end().isPresent() && aftermath.sawTheChange(it)).findFirst()
        .orElse(null);
    Write child = wrote().reversed().stream().filter(Write::isByControllerUnderTest).findFirst().orElse(null);
    if (saw == null || child == null) {
      return Optional.empty();
    }
    return hint(names.of(saw) + " saw " + wording.change(edit) + ", and took " + names.of(child.object())
        + " to be up to date.",
        "compare every field that the controller manages, also those that are no longer wanted.");
  }
}
