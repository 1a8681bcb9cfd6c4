package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.internal.ProcessListener;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.engine.internal.loader.JavaProgram;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.pod.Sandbox;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.LostEvent;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.trace.Actor;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A user's controller, running as a simulated process. */
final class JavaInstance implements Instance {
  private final Actor actor;
  private final SimProcess process;
  private final Link link;
  private final Observer observer;
  private final DeadTasks deadTasks;

  JavaInstance(Surroundings around, Actor actor, JavaProgram program, Sandbox.Launch launch,
      ProcessListener listener) {
    this.actor = actor;
    process = around.machine().launch(launch.spec(), listener,
        () -> program.application().runMain(program.mainClass(), launch.args()));
    process.putUnderTest();
    // A fake is handed the very maps that a process has filled, and must find their keys.
    if (around.world().scenario().fakes().isEmpty()) {
      process.varyEnumHashes();
    }
    deadTasks = new DeadTasks(around.world().loop(), around.world().notes(), actor, process);
    around.world().ending().atEnd(deadTasks::warn);
    link = around.network().connect(actor, process::post);
    observer = new Observer(around, link, process);
    around.sockets().setAddress(actor, launch.address());
  }

  @Override
  public Actor actor() {
    return actor;
  }

  @Override
  public void cutOff() {
    link.cutOff();
  }

  @Override
  public boolean isCutOff() {
    return link.isCutOff();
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
  public List<LostEvent> lostEvents() {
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
