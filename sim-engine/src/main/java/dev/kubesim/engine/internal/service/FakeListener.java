package dev.kubesim.engine.internal.service;

import dev.kubesim.agent.ProcessListener;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;

/**
 * Ends the run when a process of the test's own code goes wrong.
 *
 * @param what such as "the fake Buckets"
 */
public record FakeListener(World world, String what) implements ProcessListener {
  @Override
  public void logged(String line) {
    world.logs().add("fake", line);
  }

  @Override
  public void mainFailed(Throwable cause) {
    world.ending().conclude(
        new Outcome.Unknown("the constructor of " + what + " threw " + KnownLibraries.summary(cause),
            Errors.stack(cause)));
  }

  @Override
  public void exited(int status) {
    world.ending().conclude(new Outcome.Unknown(what + " exited with status " + status, ""));
  }

  @Override
  public void unsupported(String tried, String stack) {
    world.ending().conclude(new Outcome.Unknown(what + " tried something that is not simulated: " + tried, stack));
  }

  @Override
  public void spinning(String thread, String stack) {
    world.ending().conclude(new Outcome.Unknown(what + " is spinning: it never blocks", stack));
  }
}
