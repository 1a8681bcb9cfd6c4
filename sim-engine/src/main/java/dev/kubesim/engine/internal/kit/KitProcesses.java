package dev.kubesim.engine.internal.kit;

import dev.kubesim.agent.ProcessListener;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.controllers.BuiltinControllers;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.World;
import java.time.Duration;

/** Starts the controllers that are written on the kit: kubesim's own, and a user's. */
public final class KitProcesses {
  private KitProcesses() {}

  /** Several replicas elect a leader, as Kubernetes' own controllers do. */
  public static Instance start(World world, Network network, Actor actor, Program program, ProcessListener listener) {
    KitInstance started = new KitInstance(world, network, actor);
    ControllerContext context = started.context();
    Runnable work;
    if (program instanceof Program.Kit kit) {
      started.onUncaught(error -> {
        listener.mainFailed(error);
        listener.exited(1);
      });
      work = () -> Manager.start(actor.controller(), definition(kit), kit.controller().args(), context);
    } else {
      work = () -> BuiltinControllers.start(((Program.Builtin) program).name(), context,
          world.scenario().cluster().pods());
    }
    ObjectKey lease = new ObjectKey(program instanceof Program.Kit ? program.controller().namespace() : "kube-system",
        actor.controller());
    started.schedule(Duration.ZERO, program.controller().replicas() == 1
        ? work
        : new Election(context, lease, actor.name() + "_" + actor.number(), work, () -> listener.exited(1))::campaign);
    return started;
  }

  private static ControllerDefinition definition(Program.Kit kit) {
    try {
      return kit.definition().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
