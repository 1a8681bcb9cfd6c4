package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.process.Informer;
import dev.kubesim.engine.internal.process.Replica;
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

  private record Stale(Informer informer, ObjectKey key, @Nullable Long cached) {}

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

  private void compare(Informer informer, List<Stale> stale) {
    Map<ObjectKey, Long> cached = informer.store().wasStopped() ? null : informer.store().contents().orElse(null);
    ApiResponse list = cached == null ? null : world.server().handle(ApiRequest.get(informer.uri()));
    if (cached == null || list == null || !list.isSuccess()) {
      return;
    }
    world.judged(NAME);
    Map<ObjectKey, Long> actual = new HashMap<>();
    list.object().array("items").objects()
        .forEach(item -> actual.put(ObjectKey.of(item), Metadata.resourceVersion(item)));
    SortedSet<ObjectKey> keys = new TreeSet<>(cached.keySet());
    keys.addAll(actual.keySet());
    for (ObjectKey key : keys) {
      if (!Objects.equals(cached.get(key), actual.get(key))) {
        Stale entry = new Stale(informer, key, cached.get(key));
        stale.add(entry);
        if (before.contains(entry)) {
          report(entry, actual.get(key));
        }
      }
    }
  }

  private void report(Stale entry, @Nullable Long actual) {
    Informer informer = entry.informer();
    world.conclude(new Outcome.Broken(NAME,
        "the " + informer.type().kind() + " informer of " + informer.actor().name() + " to hold what the server does",
        entry.key() + " is " + state(entry.cached()) + " in its store, and " + state(actual) + " on the server", "",
        true, Optional.of(new Outcome.Focus(informer.type(), _ -> true, Optional.empty())),
        Optional.of(new Failure.Hint("the informer has died, or the controller changes the objects in its store.",
            "look in the log for an error from the informer, and copy a cached object before changing it."))));
  }

  private static String state(@Nullable Long version) {
    return version == null ? "missing" : "at rv " + version;
  }
}
