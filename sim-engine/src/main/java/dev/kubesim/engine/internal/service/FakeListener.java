package dev.kubesim.engine.internal.service;

import dev.kubesim.agent.internal.ProcessListener;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.world.Ending;
import dev.kubesim.engine.internal.world.Logs;
import dev.kubesim.engine.internal.world.Outcome;

/**
 * Ends the run when a process of the test's own code goes wrong.
 *
 * @param what such as "the fake Buckets"
 */
public record FakeListener(Ending ending, Logs logs, String what) implements ProcessListener {
  @Override
  public void logged(String line) {
    logs.add("fake", line);
  }

  @Override
  public void mainFailed(Throwable cause) {
    ending.conclude(
        new Outcome.Unknown("the constructor of " + what + " threw " + KnownLibraries.summary(cause),
            Errors.stack(cause)));
  }

  @Override
  public void exited(int status) {
    ending.conclude(new Outcome.Unknown(what + " exited with status " + status, ""));
  }

  @Override
  public void unsupported(String tried, String stack) {
    ending.conclude(new Outcome.Unknown(what + " tried something that is not simulated: " + tried, stack));
  }

  @Override
  public void spinning(String thread, String stack) {
    ending.conclude(new Outcome.Unknown(what + " is spinning: it never blocks", stack));
  }
}
