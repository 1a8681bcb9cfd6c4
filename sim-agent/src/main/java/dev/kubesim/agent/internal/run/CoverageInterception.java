package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.CoverageHooks;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.coverage.Probes;

/** Answers {@link CoverageHooks} for the processes that are under test. */
public final class CoverageInterception extends CoverageHooks {
  @Override
  public void reach(int number) {
    RunningProcess process = RunningProcess.current();
    if (!Hooks.insideProcess()) {
      reachOutside(number);
    } else if (process.isUnderTest() && process.isAlive()) {
      process.scheduler().coverage().reach(number, process.state().statics().isInitialising());
    }
  }

  @Override
  public void reachOutside(int number) {
    Probes.markOutside(number);
  }
}
