package dev.kubesim.engine.internal.service;

import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Machine;
import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import java.lang.reflect.Constructor;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The process in which a fake or a service's handler lives. No fault strikes it. */
public final class FakeProcess {
  private final CompletableFuture<Object> object = new CompletableFuture<>();
  private final SimProcess process;

  /** Starts the process, and runs until its object has been constructed. {@code sort} is "fake" or "service". */
  FakeProcess(World world, Machine machine, String sort, String name, Application application,
      Constructor<?> constructor) {
    String what = "the " + sort + " " + name;
    process = machine.launch(ProcessSpec.named(name, application), new FakeListener(world.ending(), world.logs(), what),
        () -> object.complete(constructor.newInstance()));
    while (!object.isDone() && !world.ending().isOver()) {
      if (!machine.step(world.nanos() + Duration.ofMinutes(1).toNanos())) {
        world.ending().conclude(new Outcome.Unknown("the constructor of " + what + " never returned", ""));
      }
    }
  }

  /** Empty if its constructor failed, which has ended the run. */
  public Optional<Object> object() {
    return Optional.ofNullable(object.getNow(null));
  }

  /** Runs {@code task} on one of its threads. */
  void post(Runnable task) {
    process.post(task);
  }
}
