package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** Explains a broken check from the trace of the run that broke it. */
public final class Narrator {
  private final WorldView world;
  private final Outcome.Broken broken;
  private final Secrets secrets;
  private final List<Trace.Entry> entries;

  public Narrator(WorldView world, Outcome.Broken broken) {
    this.world = world;
    this.broken = broken;
    this.secrets = new Secrets(world);
    this.entries = world.trace().entries();
  }

  public Failure failure(Plan plan, int plannedFaults) {
    Slice slice = new Story(world, Focus.of(broken.witness()), secrets).slice();
    return new Failure(broken.check(), secrets.mask(broken.expected()), secrets.mask(broken.found()),
        secrets.mask(broken.details()), slice.lines(),
        Focus.of(broken.witness()).flatMap(this::staleness).orElse(null),
        new LibraryBugs(world, broken).match().or(broken::hint).or(() -> new Guesses(world, broken).best())
            .map(hint -> new Failure.Hint(secrets.mask(hint.likelyCause()), hint.usualFix())).orElse(null),
        new Recorder(world, secrets, slice).record(Focus.of(broken.witness())), plan, plannedFaults, secrets.digest(),
        null);
  }

  /** The read behind the breaking write; or, where none broke it, the last read of that kind which led to a request. */
  private Optional<Failure.Staleness> staleness(Focus focus) {
    Optional<Work.Read> last = focus.read().or(() -> entries.reversed().stream()
        .flatMap(entry -> entry.event() instanceof Event.Served served && served.work().actor().underTest()
            && !served.method().equals("GET") ? served.work().readOf(focus.type()).stream() : null)
        .findFirst());
    return last.map(read -> {
      SortedMap<ObjectKey, JsonObject> cached = world.history().asOf(focus.type(), read.resourceVersion());
      SortedMap<ObjectKey, JsonObject> actual = world.history().asOf(focus.type(), read.serverVersion());
      return new Failure.Staleness(Phrases.plural(focus.type().kind()), Duration.ofNanos(read.nanos()),
          view(focus, read.resourceVersion(), cached, actual), view(focus, read.serverVersion(), actual, cached));
    });
  }

  /** Names the objects; where both sides have the same ones, with the versions that tell them apart. */
  private Failure.View view(Focus focus, long version, Map<ObjectKey, JsonObject> objects,
      Map<ObjectKey, JsonObject> others) {
    boolean sameNames = selected(focus, objects).stream().map(Metadata::name).toList()
        .equals(selected(focus, others).stream().map(Metadata::name).toList());
    return new Failure.View(version, selected(focus, objects).stream().map(object -> Metadata.name(object)
        + (sameNames && !object.equals(others.get(ObjectKey.of(object)))
            ? "@" + Metadata.resourceVersion(object)
            : ""))
        .map(secrets::mask).toList());
  }

  private static List<JsonObject> selected(Focus focus, Map<ObjectKey, JsonObject> objects) {
    return objects.values().stream().filter(focus.selects()).toList();
  }
}
