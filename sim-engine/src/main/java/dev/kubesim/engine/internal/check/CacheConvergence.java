package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Once settled, every informer's store equals the server. A store may be behind for a moment while its watch
 * reconnects, so only an entry that is wrong in the same way at two looks counts.
 */
final class CacheConvergence implements Checker {

  private record Stale(ObservedInformer informer, ObjectKey key, @Nullable Long cached) {}

  private final WorldView world;
  private final Notes notes;
  private final List<Replica> replicas;
  private List<Stale> before = List.of();

  CacheConvergence(WorldView world, Notes notes, List<Replica> replicas) {
    this.world = world;
    this.notes = notes;
    this.replicas = replicas;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.CACHE_CONVERGES);
  }

  @Override
  public Judgement whenSettled() {
    List<Stale> stale = new ArrayList<>();
    List<ObservedInformer> informers = replicas.stream().flatMap(replica -> replica.instance().stream())
        .flatMap(instance -> instance.informers().stream()).toList();
    Judgement judgement = Judgement.first(informers, informer -> compare(informer, stale));
    before = stale;
    return judgement.holds() && !stale.isEmpty()
        ? new Judgement.Undecided(world.nanos() + Activity.QUIET.toNanos())
        : judgement;
  }

  private Judgement compare(ObservedInformer informer, List<Stale> stale) {
    Map<ObjectKey, Long> cached = informer.store().wasStopped() ? null : informer.store().contents().orElse(null);
    ApiResponse list = cached == null ? null : world.server().handle(ApiRequest.get(informer.uri()));
    if (cached == null || list == null || !list.isSuccess()) {
      return Judgement.HOLDS;
    }
    notes.judged(BuiltinCheck.CACHE_CONVERGES);
    Map<ObjectKey, Long> actual = new HashMap<>();
    list.object().array("items").objects()
        .forEach(item -> actual.put(ObjectKey.of(item), Metadata.resourceVersion(item)));
    SortedSet<ObjectKey> keys = new TreeSet<>(cached.keySet());
    keys.addAll(actual.keySet());
    Map<ObjectKey, String> alterations = informer.store().alterations();
    for (ObjectKey key : keys) {
      if (!Objects.equals(cached.get(key), actual.get(key))) {
        Stale entry = new Stale(informer, key, cached.get(key));
        stale.add(entry);
        if (before.contains(entry)) {
          return leftBehind(entry, actual.get(key));
        }
      } else if (alterations.containsKey(key)) {
        if (!wasWrittenToNoEffect(informer, key)) {
          return altered(informer, key, alterations.get(key));
        }
        notes.advise(informer.actor().controller() + " changes " + Phrases.plural(informer.type().kind())
            + " in its informer's store; copy a cached object before changing it");
      }
    }
    return Judgement.HOLDS;
  }

  private static Judgement altered(ObservedInformer informer, ObjectKey key, String path) {
    return new Judgement.Violated(Violation.atTheEnd(BuiltinCheck.CACHE_CONVERGES, expected(informer),
        path + " of " + key + " has been changed in its store, and not on the server", compared(informer, key, path))
        .because("the controller changes an object that belongs to its informer.",
            "copy a cached object before changing it."));
  }

  /** Then the server takes the two for the same, as when they differ only in defaults. */
  private boolean wasWrittenToNoEffect(ObservedInformer informer, ObjectKey key) {
    return world.trace().entries().stream().anyMatch(entry -> entry.event() instanceof Event.Served served
        && served.work().actor().equals(informer.actor()) && List.of("PUT", "PATCH").contains(served.method())
        && served.refusal().isEmpty() && served.revisions().isEmpty() && served.target().filter(
            it -> it.plural().equals(informer.type().plural()) && it.name().equals(key.name())
                && it.subresource().isEmpty())
            .isPresent());
  }

  private static String expected(ObservedInformer informer) {
    return "the " + informer.type().kind() + " informer of " + informer.actor().name()
        + " to hold what the server does";
  }

  private static Judgement leftBehind(Stale entry, @Nullable Long actual) {
    ObservedInformer informer = entry.informer();
    return new Judgement.Violated(Violation.atTheEnd(BuiltinCheck.CACHE_CONVERGES, expected(informer),
        entry.key() + " is " + state(entry.cached()) + " in its store, and " + state(actual) + " on the server",
        compared(informer, entry.key(), Compared.ANY_FIELD)));
  }

  private static Compared compared(ObservedInformer informer, ObjectKey key, String field) {
    return new Compared(informer.type(), object -> ObjectKey.of(object).equals(key), List.of(field));
  }

  private static String state(@Nullable Long version) {
    return version == null ? "missing" : "at rv " + version;
  }
}
