package dev.kubesim.samples.webapp;

import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes that the API server has accepted and the Pod cache does not show yet. While there are any, a count from the
 * cache is wrong. A restart may forget them, because a new process fills its cache from a fresh list.
 */
final class Expectations {
  /** A Pod that is created and deleted between two reconciles is never seen, so the wait has to end. */
  static final Duration TIMEOUT = Duration.ofMinutes(2);

  enum Write {
    CREATE, DELETE
  }

  private record Pending(String ownerUid, Write write, String podUid, long sinceNanos) {
    boolean isShownBy(Set<String> liveUids) {
      return liveUids.contains(podUid) == (write == Write.CREATE);
    }
  }

  private final List<Write> tracked;
  private final List<Pending> pending = new ArrayList<>();

  Expectations(Write... tracked) {
    this.tracked = List.of(tracked);
  }

  synchronized void expect(WebApp owner, Write write, Pod pod) {
    if (tracked.contains(write)) {
      pending.add(new Pending(owner.getMetadata().getUid(), write, pod.getMetadata().getUid(), System.nanoTime()));
    }
  }

  /** Takes the very list that the caller will count: a second read of the cache could be newer than the first. */
  synchronized boolean areMetBy(WebApp owner, List<Pod> livePods) {
    String ownerUid = owner.getMetadata().getUid();
    Set<String> liveUids = livePods.stream().map(pod -> pod.getMetadata().getUid()).collect(Collectors.toSet());
    pending.removeIf(write -> System.nanoTime() - write.sinceNanos() >= TIMEOUT.toNanos());
    pending.removeIf(write -> write.ownerUid().equals(ownerUid) && write.isShownBy(liveUids));
    return pending.stream().noneMatch(write -> write.ownerUid().equals(ownerUid));
  }
}
