package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.CoverageHooks;
import dev.kubesim.agent.internal.boot.Hooks;

/** Answers {@link CoverageHooks} for the processes that are under test. */
public final class CoverageInterception extends CoverageHooks {
  @Override
  public void reach(int number) {
    RunningProcess process = RunningProcess.current();
    if (process.isUnderTest() && process.isAlive() && Hooks.insideProcess()) {
      process.scheduler().coverage().reach(number, process.state().statics().isInitialising());
    }
  }
}
