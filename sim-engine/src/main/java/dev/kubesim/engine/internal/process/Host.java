package dev.kubesim.engine.internal.process;

import dev.kubesim.engine.scenario.Manifest;
import java.util.List;

/**
 * What runs the code of one run. The JVM with the agent is one host. Controllers on the kit need nothing but the event
 * loop, so a unit test can bring a host of its own.
 */
public interface Host extends Launcher, AutoCloseable {
  /**
   * Runs one callback that is due, or one ready thread until it blocks.
   *
   * @return false if nothing was left to do by {@code limitNanos}, where the clock then stands
   */
  boolean step(long limitNanos);

  /** Whether any thread could run now, or is using up virtual time without blocking. */
  boolean isBusy();

  /** A fingerprint of every choice of thread so far. */
  long scheduleFingerprint();

  /** What the controllers have executed, where that can be seen. */
  default Executed executed() {
    return Executed.NONE;
  }

  /** The scenario's controllers, with their code. */
  List<Program> programs();

  /** What the {@code replaceController} at this index of the scenario's steps rolls out. */
  Program replacementAt(int step);

  /** Starts the scenario's fakes and services, and runs until they are ready. */
  void startServices();

  /** The manifests of set-up, with what the controllers' own Pods need. */
  List<Manifest> setUp();

  /** Runs an action in which no time passes, and says whether it got to its end without needing a webhook. */
  boolean doesWithoutWebhooks(Runnable action);

  Deployments deployments();

  JavaChecks javaChecks();

  /** Kills every process. */
  @Override
  void close();
}
