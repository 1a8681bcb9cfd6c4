package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Puts what a cache held beside what the API server did, at a story's stale read. */
final class StaleViews {
  private StaleViews() {}

  /** Of the last such read. A line of the story says all that there is to say of a single object. */
  static Optional<Failure.Staleness> of(RunIndex run, Evidence evidence, List<Clue> told, UnaryOperator<String> mask) {
    for (Clue clue : told.reversed()) {
      if (clue instanceof Clue.Looked(TaskRead look) && look.objects().size() > 1 && !look.lacked().isEmpty()) {
        Predicate<JsonObject> counts = object -> !look.counts() || evidence.witness().compared().stream()
            .anyMatch(compared -> compared.type().kind().equals(look.kind()) && compared.selects().test(object));
        List<JsonObject> actual = look.objects().stream()
            .flatMap(object -> run.stateOf(object, look.serverVersion()).stream()).filter(counts).toList();
        return Optional.of(new Failure.Staleness(Phrases.plural(look.kind()), Duration.ofNanos(look.entry().nanos()),
            view(look.version(), look.seen(), actual, mask), view(look.serverVersion(), actual, look.seen(), mask)));
      }
    }
    return Optional.empty();
  }

  /** Names the objects; where both sides have the same ones, with the versions that tell them apart. */
  private static Failure.View view(long version, List<JsonObject> objects, List<JsonObject> others,
      UnaryOperator<String> mask) {
    boolean sameNames =
        objects.stream().map(Metadata::name).toList().equals(others.stream().map(Metadata::name).toList());
    return new Failure.View(version,
        objects.stream()
            .map(object -> Metadata.name(object)
                + (sameNames && !others.contains(object) ? "@" + Metadata.resourceVersion(object) : ""))
            .sorted().map(mask).toList());
  }
}
