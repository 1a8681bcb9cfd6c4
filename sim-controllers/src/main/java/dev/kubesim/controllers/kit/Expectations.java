package dev.kubesim.controllers.kit;

import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The creates and deletes that an owner has asked for and its cache does not show yet. Until it does, counting the
 * cached children would count wrongly. Owners are known by UID, so that a namesake starts afresh.
 */
public final class Expectations {
  /** A child that comes and goes between two lists is never seen, so the wait has to end by itself. */
  public static final Duration TIMEOUT = Duration.ofMinutes(5);

  private final Scheduler clock;
  private final Map<String, Pending> byOwner = new HashMap<>();

  private static final class Pending {
    private final long deadlineNanos;
    // By UID, because one delete is seen twice: when it is marked and when the object goes.
    private final Set<String> deletes;
    private int creates;

    Pending(long deadlineNanos, int creates, Set<String> deletes) {
      this.deadlineNanos = deadlineNanos;
      this.creates = creates;
      this.deletes = deletes;
    }
  }

  public Expectations(Scheduler clock) {
    this.clock = clock;
  }

  /** Call this before sending the requests. It replaces whatever the owner was waiting for. */
  public void expect(String owner, int creates, Collection<String> deletedUids) {
    byOwner.put(owner, new Pending(clock.elapsedNanos() + TIMEOUT.toNanos(), creates, new HashSet<>(deletedUids)));
  }

  /** That many creates have shown up, or never will. */
  public void createsSettled(String owner, int count) {
    Pending pending = byOwner.get(owner);
    if (pending != null) {
      pending.creates -= count;
    }
  }

  /** That delete has shown up, or never will. */
  public void deleteSettled(String owner, String uid) {
    Pending pending = byOwner.get(owner);
    if (pending != null) {
      pending.deletes.remove(uid);
    }
  }

  /** Drops whatever the owner is waiting for, as when it has been deleted. */
  public void forget(String owner) {
    byOwner.remove(owner);
  }

  /** How much longer the owner may have to wait. Empty if it can trust its cache now. */
  public Optional<Duration> remaining(String owner) {
    Pending pending = byOwner.get(owner);
    if (pending == null || (pending.creates <= 0 && pending.deletes.isEmpty())) {
      return Optional.empty();
    }
    long nanos = pending.deadlineNanos - clock.elapsedNanos();
    return nanos > 0 ? Optional.of(Duration.ofNanos(nanos)) : Optional.empty();
  }
}
