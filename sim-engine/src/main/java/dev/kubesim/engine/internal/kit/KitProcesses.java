package dev.kubesim.engine.internal.kit;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.World;
import java.time.Duration;
import java.util.List;

/** Starts the controllers that are written on the kit: kubesim's own, and a user's. */
public final class KitProcesses {
  private static final List<String> NOT_THE_USERS = List.of("java.", "jdk.", "dev.kubesim.runtime.",
      "dev.kubesim.apiserver.", "dev.kubesim.controllers.", "dev.kubesim.engine.");

  private KitProcesses() {}

  /** Several replicas elect a leader, as Kubernetes' own controllers do. */
  public static Instance start(World world, Network network, Replica replica) {
    Program program = replica.program();
    Actor actor = replica.beginLife(program.controller());
    KitInstance started = new KitInstance(world, network, actor);
    ControllerContext context = started.context();
    Runnable work;
    if (program instanceof Program.Kit kit) {
      started.onUncaught(error -> {
        replica.mainFailed(error, Errors.summary(error, KitProcesses::isApplication));
        replica.exited(1);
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
        : new Election(context, lease, actor.name() + "_" + actor.number(), work, () -> replica.exited(1))::campaign);
    return started;
  }

  private static ControllerDefinition definition(Program.Kit kit) {
    try {
      return kit.definition().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean isApplication(String className) {
    return NOT_THE_USERS.stream().noneMatch(className::startsWith);
  }
}
