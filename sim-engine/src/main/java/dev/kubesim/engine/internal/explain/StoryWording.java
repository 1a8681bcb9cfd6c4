package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.result.Failure;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Words a story's lines. */
final class StoryWording {
  private static final int LONGEST_REASON = 160;
  /** A step that sets only one of these does so to another end, which its own words tell. */
  private static final String OWN_ANNOTATIONS = "annotations.kubesim.dev/";
  private static final int MOST_READS = 3;
  private static final Map<Integer, String> REASONS = Map.of(400, "BadRequest", 401, "Unauthorized", 403, "Forbidden",
      404, "NotFound", 409, "Conflict", 410, "Expired", 422, "Invalid", 429, "TooManyRequests", 500, "InternalError");

  private final RunIndex run;
  private final StoryNames names;
  private final FieldPhrases fields;
  private final UnaryOperator<String> mask;

  StoryWording(RunIndex run, StoryNames names, FieldPhrases fields, UnaryOperator<String> mask) {
    this.run = run;
    this.names = names;
    this.fields = fields;
    this.mask = mask;
  }

  Slice.Step step(List<Clue> clues) {
    Trace.Entry first = clues.getFirst().entry();
    Failure.Line line = switch (clues.getLast()) {
      case Clue.Wrote _ -> wrote(clues.stream().map(clue -> ((Clue.Wrote) clue).write()).toList());
      case Clue.Looked(TaskRead look) -> looked(look);
      case Clue.Refused refused ->
        line(first, (refused.fatal() ? "fails to " : "tries to ") + request(refused.request())
            + attempted(refused) + times(clues.size()), "<- " + refusal(refused.request()));
      case Clue.Respelt(Write write, FieldChange change) -> line(first,
          "sends " + change.path() + " = "
              + fields.value(write, change.path(), Objects.requireNonNull(change.after())),
          "<- stored as " + fields.value(write, change.path(), Objects.requireNonNull(change.before())));
      case Clue.Idled idled -> line(first, idled(idled) + times(clues.size()), "");
      case Clue.Unheeded unheeded -> unheeded(unheeded);
      case Clue.Queued queued -> new Failure.Line(time(first), names.of(queued.task().actor()),
          "hears of " + names.of(queued.write().object()) + ", but first makes "
              + Phrases.counted(queued.behind(), "other reconcile"),
          "<- waits " + Phrases.seconds(queued.task().first().nanos() - first.nanos()));
      case Clue.Happened _ -> happened(clues.stream().map(Clue::entry).toList());
    };
    return new Slice.Step(
        new Failure.Line(line.time(), mask.apply(line.who() + lastReconcile(clues)), mask.apply(line.what()),
            mask.apply(line.note())),
        clues.stream().map(clue -> clue.entry().id()).distinct().toList());
  }

  /** Such as {@code -12}, for a line that tells of several reconciles. */
  private String lastReconcile(List<Clue> clues) {
    int first = run.taskOf(clues.getFirst().entry()).map(Task::number).orElse(0);
    int last = run.taskOf(clues.getLast().entry()).map(Task::number).orElse(0);
    return first > 0 && last > first ? "-" + last : "";
  }

  private static Duration time(Trace.Entry entry) {
    return Duration.ofNanos(entry.nanos());
  }

  private Failure.Line line(Trace.Entry entry, String what, String note) {
    return new Failure.Line(time(entry), names.of(entry), what, note);
  }

  private static String times(long count) {
    return count == 1 ? "" : ", " + count + " times";
  }

  private Failure.Line wrote(List<Write> writes) {
    Write last = writes.getLast();
    Trace.Entry first = writes.getFirst().entry();
    String versions = Phrases.versions(writes.getFirst().version(), last.version());
    if (Kinds.isLease(last.revision().type())) {
      return line(first, "takes " + names.of(last.object()), versions);
    }
    List<String> objects = writes.stream().map(write -> names.of(write.object().key())).distinct().toList();
    String what = switch (last.verb()) {
      case CREATE -> "creates ";
      case UPDATE -> "updates ";
      case DELETE -> isCleanUp(last) ? "removes the last finalizer of " : "deletes ";
    } + last.object().kind() + " " + Phrases.names(objects)
        + run.taskOf(last.entry()).filter(task -> task.subject().filter(last.object()::equals).isEmpty())
            .flatMap(names::subjectOf).map(" for "::concat).orElse("")
        + (writes.size() > objects.size() ? times(writes.size()) : "") + switch (last.verb()) {
          case CREATE -> objects.size() == 1 ? fields.made(last) : "";
          case UPDATE -> ": " + fields.changed(last);
          case DELETE -> objects.size() == 1 ? heldUp(last) : "";
        };
    String site = last.isByCluster() ? StoryNames.ofTheCluster(last.author().orElseThrow()) : siteOf(last.entry());
    return line(first, what, versions + (site.isEmpty() ? "" : ", " + site));
  }

  /** The application's line that made a request or a call; may be empty. */
  static String siteOf(Trace.Entry entry) {
    return switch (entry.event()) {
      case Event.Served served -> served.callSite();
      case Event.Called call -> call.callSite();
      default -> "";
    };
  }

  private static String heldUp(Write write) {
    JsonObject left = write.revision().after();
    return left == null || write.verb() != Write.Verb.DELETE || Metadata.finalizers(left).isEmpty()
        ? ""
        : ", which still has the finalizer " + Phrases.names(Metadata.finalizers(left));
  }

  private static boolean isCleanUp(Write removal) {
    return removal.entry().event() instanceof Event.Served served && !served.method().equals("DELETE")
        && Metadata.isBeingDeleted(removal.revision().object());
  }

  private Failure.Line looked(TaskRead look) {
    String one = look.objects().size() == 1 ? names.of(look.objects().getFirst()) : "";
    String stale = look.missed().isEmpty() || one.isEmpty() ? "" : fields.before(look.missed().getFirst());
    String what = switch (look.source()) {
      case SUBJECT -> "begins with " + one + " from cache" + stale;
      case CACHE -> look.counts() || one.isEmpty() || look.seen().isEmpty()
          ? "reads " + Phrases.counted(look.seen().size(), look.kind()) + " from cache"
          : "reads " + one + " from cache" + stale;
      case GET -> "gets " + one + stale;
      case LIST -> "lists " + Phrases.plural(look.kind());
    };
    List<Write> lacked = look.lacked();
    if (!lacked.isEmpty()) {
      return line(look.entry(), what,
          "<- stale: lacks " + Phrases.versions(lacked.getFirst().version(), lacked.getLast().version()));
    }
    if (!look.unwatched().isEmpty()) {
      return line(look.entry(), what, "<- its watch leaves out " + names.of(look.unwatched().getFirst().object()));
    }
    if (look.source() == TaskRead.Source.GET && look.seen().isEmpty()) {
      return line(look.entry(), what, "<- 404 NotFound");
    }
    return line(look.entry(), what,
        look.missed().isEmpty() ? "" : "<- before rv " + look.missed().getFirst().version());
  }

  /** Such as {@code update the status of Site blog}. */
  String request(Event.Served served) {
    RequestTarget target = served.target().orElseThrow();
    String kind = run.lineage().typeOf(target).map(ResourceType::kind).orElse(null);
    if (kind == null || (target.name().isEmpty() && target.verb() != RequestTarget.Verb.CREATE)) {
      return Phrases.request(target);
    }
    return target.verb().label() + (target.subresource().isEmpty() ? "" : " the " + target.subresource() + " of") + " "
        + run.objectOf(served).map(names::of)
            .orElseGet(() -> ("AEIO".indexOf(kind.charAt(0)) < 0 ? "a " : "an ") + kind);
  }

  private String attempted(Clue.Refused refused) {
    return run.objectOf(refused.request())
        .flatMap(object -> run.lastWrite(object, run.lineage().versionAt(refused.entry().id()), _ -> true))
        .filter(write -> write.revision().after() != null).map(write -> fields.attempted(write, refused.request()))
        .orElse("");
  }

  /** Such as {@code 403 Forbidden}. */
  String code(Event.Served served) {
    return served.code() == HttpURLConnection.HTTP_CONFLICT && served.refusal().endsWith("already exists")
        ? "409 AlreadyExists"
        : (served.code() + " " + REASONS.getOrDefault(served.code(), "")).strip();
  }

  /** Such as {@code 422 Invalid: spec.selector: field is immutable}. */
  private String refusal(Event.Served served) {
    String message = mask.apply(served.refusal()).replaceAll("\\s+", " ");
    String code = code(served);
    if (message.contains("the object has been modified") || message.endsWith("already exists")
        || message.endsWith("\" not found")) {
      return code + (message.startsWith("namespaces ") ? ": " + message : "");
    }
    String reason = message.replaceFirst("^\\S+( \"[^\"]*\")? is (invalid|forbidden): ", "");
    return code + ": " + (reason.length() <= LONGEST_REASON
        ? reason
        : reason.substring(0, LONGEST_REASON / 2) + " ... " + reason.substring(reason.length() - LONGEST_REASON / 2));
  }

  private String idled(Clue.Idled idled) {
    List<String> read = idled.looks().stream().filter(look -> look.source() != TaskRead.Source.SUBJECT)
        .filter(look -> !idled.task().subject().stream().toList().equals(look.objects()) || look.objects().isEmpty())
        .map(look -> look.objects().size() == 1 && look.seen().size() == 1 && !look.counts()
            ? names.of(look.objects().getFirst())
            : look.source() == TaskRead.Source.LIST || look.source() == TaskRead.Source.CACHE
                ? Phrases.plural(look.kind())
                : "no " + names.of(look.objects().getFirst()))
        .distinct().limit(MOST_READS).toList();
    List<String> parts = new ArrayList<>();
    idled.task().subject().ifPresent(subject -> parts.add("runs for " + names.of(subject)));
    if (!read.isEmpty()) {
      parts.add("reads " + String.join(" and ", read));
    }
    parts.add((parts.isEmpty() ? "" : "and ")
        + (idled.task().isReconcile() && idled.task().end().isEmpty() ? "never returns" : "changes nothing"));
    return String.join(", ", parts);
  }

  private Failure.Line unheeded(Clue.Unheeded clue) {
    Write write = clue.write();
    String change = change(write);
    String kinds = Phrases.plural(write.object().kind());
    String what = switch (clue.fate()) {
      case NOT_WATCHED -> "never hears of " + change + ": it does not watch " + kinds;
      case NEVER_DELIVERED -> "never hears of " + change;
      case LISTED -> "lists " + kinds + " after " + change + ", and does nothing about it";
      case DELIVERED ->
        "hears of " + change + ", and " + (reconciles(clue.actor()) ? "no reconcile follows" : "does nothing");
    };
    return new Failure.Line(time(clue.entry()), names.of(clue.actor()), what,
        Phrases.versions(write.version(), write.version()));
  }

  private boolean reconciles(Actor actor) {
    return run.tasks().stream().anyMatch(it -> it.isReconcile() && it.actor().controller().equals(actor.controller()));
  }

  /** Such as {@code updated the status of Site blog}. */
  String done(Write write) {
    return switch (write.verb()) {
      case CREATE -> "created ";
      case UPDATE -> write.changes().stream().allMatch(it -> it.path().startsWith("status"))
          ? "updated the status of "
          : "updated ";
      case DELETE -> "deleted ";
    } + names.of(write.object());
  }

  /** Such as {@code the deletion of Site blog}. */
  String change(Write write) {
    return switch (write.verb()) {
      case CREATE -> "the creation of ";
      case UPDATE -> "the change to ";
      case DELETE -> "the deletion of ";
    } + names.of(write.object());
  }

  private Failure.Line happened(List<Trace.Entry> entries) {
    Trace.Entry first = entries.getFirst();
    Failure.Line plain = Transcript.line(entries.getLast());
    String times = times(entries.size());
    return switch (entries.getLast().event()) {
      case Event.Stepped step -> new Failure.Line(time(first), plain.who(), stepped(step, first) + times, plain.note());
      case Event.Started _ -> line(first, (isFirstLife(first) ? "starts" : "starts again") + times, "");
      case Event.ReconcileEnded end -> line(first, "fails" + times + ": " + end.error(), "");
      case Event.Delivered delivery -> {
        List<JsonObject> objects = entries.stream().map(it -> ((Event.Delivered) it.event()).event().object()).toList();
        String kind = delivery.event().object().text("kind");
        String who = names.watch(delivery.actor(), kind);
        yield new Failure.Line(time(first), who,
            (who.startsWith(kind + " ") ? "delivers only " : "hears only of " + kind + " ")
                + Phrases.names(objects.stream().map(object -> names.of(ObjectKey.of(object))).toList()),
            Phrases.versions(Metadata.resourceVersion(objects.getFirst()),
                Metadata.resourceVersion(objects.getLast())));
      }
      case Event.Called call -> line(first, plain.what() + times,
          String.join(", ", Stream.of(plain.note(), call.callSite()).filter(it -> !it.isEmpty()).toList()));
      case Event.Reviewed _,Event.Faulted _ ->
        new Failure.Line(time(first), plain.who(), plain.what() + times, plain.note());
      default -> line(first, plain.what() + times, plain.note());
    };
  }

  private boolean isFirstLife(Trace.Entry start) {
    String name = start.event().by().orElseThrow().name();
    return run.trace().entries().subList(0, start.id() - 1).stream()
        .noneMatch(entry -> entry.event() instanceof Event.Started earlier && earlier.actor().name().equals(name));
  }

  /** An edit of one object is told by what it changed, unless the step's own words end with the new value. */
  private String stepped(Event.Stepped step, Trace.Entry entry) {
    List<Write> writes = run.writesBy(entry);
    if (writes.size() != 1) {
      return step.what();
    }
    Write write = writes.getFirst();
    if (write.verb() == Write.Verb.UPDATE && write.changes().stream().anyMatch(
        it -> !it.isDerived() && !it.path().contains(OWN_ANNOTATIONS) && !step.what().endsWith(" " + it.after()))) {
      return "changes " + names.of(write.object()) + ": " + fields.changed(write);
    }
    String namespace = write.object().key().namespace();
    return step.what() + (names.tellsNamespaces() && !namespace.isEmpty() ? ", in namespace " + namespace : "")
        + heldUp(write);
  }
}
