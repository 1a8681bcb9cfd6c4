package dev.kubesim.agent.internal.run;

/** Unwinds a thread of a dead process. Application code never gets to catch it. */
final class ProcessKilled extends Error {
  ProcessKilled() {
    super("the simulated process is dead", null, false, false);
  }
}
