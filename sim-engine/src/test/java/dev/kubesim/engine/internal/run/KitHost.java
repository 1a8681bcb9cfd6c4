package dev.kubesim.engine.internal.run;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.engine.internal.kit.KitProcesses;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Deployments;
import dev.kubesim.engine.internal.process.Host;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.JavaChecks;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Runs built-in controllers and those on the kit, on the event loop alone. It needs no agent. */
public final class KitHost implements Host {
  private final World world;
  private final Network network;

  private KitHost(World world, Network network) {
    this.world = world;
    this.network = network;
  }

  public static HostFactory factory() {
    return (world, network, _, _) -> new KitHost(world, network);
  }

  @Override
  public Instance launch(Replica replica) {
    return KitProcesses.start(world, network, replica);
  }

  @Override
  public boolean step(long limitNanos) {
    return world.loop().runNext(limitNanos);
  }

  @Override
  public boolean isBusy() {
    return false;
  }

  @Override
  public long scheduleFingerprint() {
    return 0;
  }

  @Override
  public List<Program> programs() {
    return world.scenario().controllers().stream().map(KitHost::programOf).toList();
  }

  private static Program programOf(Controller controller) {
    try {
      return switch (controller.program()) {
        case Controller.Builtin(String name) -> new Program.Builtin(controller, name);
        case Controller.Kit(String name) ->
          new Program.Kit(controller, Class.forName(name).asSubclass(ControllerDefinition.class).getConstructor());
        default -> throw needsTheJvm(controller.name());
      };
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public Program replacementAt(int index) {
    Step.ReplaceController step = (Step.ReplaceController) world.scenario().steps().get(index);
    return programOf(step.replacement().appliedTo(step.target(world.scenario().controllers()), step.origin()));
  }

  @Override
  public void startServices() {
    if (!world.scenario().fakes().isEmpty() || !world.scenario().services().isEmpty()) {
      throw needsTheJvm("a fake or a service");
    }
  }

  @Override
  public List<Manifest> setUp() {
    return world.scenario().setup();
  }

  @Override
  public boolean doesWithoutWebhooks(Runnable action) {
    action.run();
    return true;
  }

  @Override
  public Deployments deployments() {
    return new Deployments() {
      @Override
      public Optional<Container> find(JsonObject pod, String container) {
        return Optional.empty();
      }

      @Override
      public boolean haveStarted() {
        return true;
      }

      @Override
      public Optional<String> whyNotStarted() {
        return Optional.empty();
      }

      @Override
      public Optional<String> whyNotRunning() {
        return Optional.empty();
      }

      @Override
      public BooleanSupplier replace(Program program) {
        throw needsTheJvm("a controller's Deployment");
      }
    };
  }

  @Override
  public JavaChecks javaChecks() {
    throw needsTheJvm("a check in Java");
  }

  @Override
  public void close() {}

  private static UnsupportedOperationException needsTheJvm(String what) {
    return new UnsupportedOperationException(what + " needs the JVM as its host");
  }
}
