package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.ProcessListener;
import dev.kubesim.agent.SimProcess;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.pod.Sandbox;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A user's controller, running as a simulated process. */
public final class JavaInstance implements Instance {
  private final Actor actor;
  private final SimProcess process;
  private final Link link;
  private final Observer observer;
  private final DeadTasks deadTasks;

  public JavaInstance(World world, Network network, Actor actor, Program.Java program, Sandbox.Launch launch,
      ProcessListener listener) {
    this.actor = actor;
    process = world.machine().launch(launch.spec(), listener,
        () -> program.application().runMain(program.mainClass(), launch.args()));
    deadTasks = DeadTasks.of(world, actor, process);
    link = network.connect(actor, process::post);
    observer = new Observer(world, network, link, process);
    network.sockets().setAddress(actor, launch.address());
  }

  @Override
  public Actor actor() {
    return actor;
  }

  @Override
  public Link link() {
    return link;
  }

  @Override
  public List<ObservedInformer> informers() {
    return observer.informers();
  }

  @Override
  public Optional<String> deadlock() {
    return process.deadlock();
  }

  @Override
  public List<EventHandlers.Lost> lostEvents() {
    return observer.libraries().handlers().lost();
  }

  @Override
  public void reconcileAgain() {
    observer.libraries().requeues().forEach(process::post);
  }

  @Override
  public void kill() {
    deadTasks.warn();
    link.close();
    process.kill();
  }

  @Override
  public boolean terminate(Duration grace) {
    process.terminate(grace);
    return true;
  }

  @Override
  public void setPaused(boolean paused) {
    process.setPaused(paused);
  }

  @Override
  public void skewClock(Duration skew) {
    process.skewClock(skew);
  }
}
