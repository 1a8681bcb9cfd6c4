package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Once settled, every informer's store equals the server. A store may be behind for a moment while its watch
 * reconnects, so only an entry that is wrong in the same way at two looks counts.
 */
public final class CacheConvergence {
  private static final String NAME = BuiltinCheck.CACHE_CONVERGES.label();

  private record Stale(ObservedInformer informer, ObjectKey key, @Nullable Long cached) {}

  private final World world;
  private final List<Replica> replicas;
  private List<Stale> before = List.of();

  public CacheConvergence(World world, List<Replica> replicas) {
    this.world = world;
    this.replicas = replicas;
  }

  /** Says whether all stores are up to date now, and breaks the check if one has stayed behind since the last look. */
  public boolean look() {
    if (!world.checks(BuiltinCheck.CACHE_CONVERGES)) {
      return true;
    }
    List<Stale> stale = new ArrayList<>();
    for (Replica replica : replicas) {
      replica.instance().ifPresent(instance -> instance.informers().forEach(informer -> compare(informer, stale)));
    }
    before = stale;
    return stale.isEmpty();
  }

  private void compare(ObservedInformer informer, List<Stale> stale) {
    Map<ObjectKey, Long> cached = informer.store().wasStopped() ? null : informer.store().contents().orElse(null);
    ApiResponse list = cached == null ? null : world.server().handle(ApiRequest.get(informer.uri()));
    if (cached == null || list == null || !list.isSuccess()) {
      return;
    }
    world.notes().judged(NAME);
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
          report(entry, actual.get(key));
        }
      } else if (alterations.containsKey(key)) {
        reportAltered(informer, key, alterations.get(key));
      }
    }
  }

  private void reportAltered(ObservedInformer informer, ObjectKey key, String path) {
    if (wasWrittenToNoEffect(informer, key)) {
      world.notes().advise(informer.actor().controller() + " changes " + Phrases.plural(informer.type().kind())
          + " in its informer's store; copy a cached object before changing it");
      return;
    }
    world.ending().conclude(new Outcome.Broken(NAME, expected(informer),
        path + " of " + key + " has been changed in its store, and not on the server", "", true,
        Optional.of(new Outcome.Focus(informer.type(), _ -> true, Optional.empty())),
        Optional.of(new Failure.Hint("the controller changes an object that belongs to its informer.",
            "copy a cached object before changing it."))));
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

  private void report(Stale entry, @Nullable Long actual) {
    ObservedInformer informer = entry.informer();
    world.ending().conclude(new Outcome.Broken(NAME,
        expected(informer),
        entry.key() + " is " + state(entry.cached()) + " in its store, and " + state(actual) + " on the server", "",
        true, Optional.of(new Outcome.Focus(informer.type(), _ -> true, Optional.empty())),
        Optional.of(new Failure.Hint("the informer has died, or the controller changes the objects in its store.",
            "look in the log for an error from the informer, and copy a cached object before changing it."))));
  }

  private static String state(@Nullable Long version) {
    return version == null ? "missing" : "at rv " + version;
  }
}
