package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.SwitchHooks;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides where one process's threads lose time, as they do when the system takes their core away. Code takes no
 * virtual time, so without that, threads that were woken at different instants would never overlap.
 *
 * <p>A process picks some sites at random, and adds those at which the application uses a shared collection. Each
 * draws from a stream of its own, so a loop at one site does not use up the stalls of another.
 */
final class Stalls {
  private static final Duration SHORTEST = Duration.ofNanos(200_000);
  /** A few times the longest trip to the API server. */
  private static final Duration LONGEST = Duration.ofMillis(20);
  /** Far below any lease or time-out, so that a stall alone breaks nothing. */
  private static final Duration AT_ONCE = Duration.ofMillis(500);
  /** One part in so many of the time that passes can be lost again, or a large start-up would use up every stall. */
  private static final int REGAINED = 10;
  private static final Duration KEPT_FOR_SHARED = Duration.ofMillis(200);
  private static final int MOST_AT_A_SITE = 8;
  private static final double AT_EACH_VISIT = 0.5;
  /** One in so many sites is picked. */
  private static final List<Integer> APPLICATION_SPACINGS = List.of(1, 4, 32);
  private static final List<Integer> LIBRARY_SPACINGS = List.of(16, 64, 1024);

  private final Choices choices;
  private final long seed;
  private final int applicationSpacing;
  private final int librarySpacing;
  private final Map<Integer, Site> picked = new HashMap<>();
  private final SharedCollections shared = new SharedCollections();
  private final boolean enabled;
  private long leftNanos = AT_ONCE.toNanos();
  private long reckonedNanos;

  Stalls(Choices choices, boolean enabled) {
    this.choices = choices;
    this.seed = choices.nextLong();
    this.applicationSpacing = choices.oneOf(APPLICATION_SPACINGS);
    this.librarySpacing = choices.oneOf(LIBRARY_SPACINGS);
    this.enabled = enabled;
  }

  /** How long the running thread stalls at this visit of a site; usually 0. */
  long nanosAt(SimThread thread, @Nullable Object receiver, int site) {
    if (!enabled) {
      return 0;
    }
    regain(thread.process().loop().elapsedNanos());
    if (leftNanos <= 0 || !isPicked(thread, receiver, site) || ClassInitialisers.isOneRunning()) {
      return 0;
    }
    Site own = picked.computeIfAbsent(site, _ -> new Site(choices.stream(site)));
    if (own.stalls == MOST_AT_A_SITE || !own.choices.chance(AT_EACH_VISIT)) {
      return 0;
    }
    own.stalls++;
    long nanos = own.choices.acrossScales(SHORTEST, LONGEST).toNanos();
    leftNanos -= nanos;
    return nanos;
  }

  /** The sum does not depend on how often it is called, which a library's caches may change. */
  private void regain(long nowNanos) {
    leftNanos = Math.min(AT_ONCE.toNanos(), leftNanos + nowNanos / REGAINED - reckonedNanos / REGAINED);
    reckonedNanos = nowNanos;
  }

  private boolean isPicked(SimThread thread, @Nullable Object receiver, int site) {
    boolean inLibrary = (site & SwitchHooks.IN_LIBRARY) != 0;
    if (!inLibrary && receiver != null && shared.isShared(thread, receiver, site)) {
      return true;
    }
    return leftNanos > KEPT_FOR_SHARED.toNanos()
        && Choices.scramble(seed + site) % (inLibrary ? librarySpacing : applicationSpacing) == 0;
  }

  private static final class Site {
    final Choices choices;
    int stalls;

    Site(Choices choices) {
      this.choices = choices;
    }
  }
}
