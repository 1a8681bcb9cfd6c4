package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.SwitchHooks;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Answers {@link SwitchHooks}: sets the running thread aside where the seed says so, and looks for races. */
public final class SwitchInterception extends SwitchHooks {
  public SwitchInterception() throws IllegalAccessException {
    // It checks the JDK's internals, which must fail at start-up if at all.
    MethodHandles.lookup().ensureInitialized(UnsafeCollections.class);
  }

  @Override
  public void reach(@Nullable Object receiver, int site) {
    SimThread thread = ThreadScheduler.current();
    RunningProcess process = thread.process();
    if (!process.isAlive()) {
      return;
    }
    Object used = process.isUnderTest() ? receiver : null;
    long stallNanos =
        process.isUnderTest() && (site & GOES_ON) == 0 ? process.stalls().nanosAt(thread, receiver, site) : 0;
    // Priorities change by one count for all sites, which a library's caches would shift from run to run.
    if (stallNanos > 0 || ((site & IN_LIBRARY) == 0 && process.scheduler().givesWay(thread))) {
      process.races().waitBefore(thread, used, site, () -> thread.stepAside(stallNanos));
    } else {
      process.races().enter(thread, used, site);
    }
  }

  @Override
  public void wrote(int site) {
    SimThread thread = ThreadScheduler.current();
    thread.process().races().wrote(thread, site);
  }
}
