package dev.kubesim.engine.internal.pod;

import dev.kubesim.agent.internal.Disk;
import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.agent.internal.Volume;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.loader.JavaProgram;
import dev.kubesim.engine.internal.process.Unstartable;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/** What one Pod gives each life of a controller's process: a host name, an address, variables, arguments and files. */
public final class Sandbox {
  /** A kubelet syncs each Pod every 60 to 90 seconds. */
  private static final Duration LONGEST_SYNC = Duration.ofSeconds(90);

  private final World world;
  private final Volumes volumes;
  private final Choices syncs;
  private JsonObject pod;
  private boolean syncIsDue;

  /** How to start one life. */
  public record Launch(ProcessSpec spec, List<String> args, String address) {}

  Sandbox(World world, Controller controller, JsonObject pod, Map<String, Volume> lasting) {
    this.world = world;
    this.pod = pod;
    this.volumes = new Volumes(lasting, what -> notModelled(world, controller, what));
    this.syncs = world.choices().stream("syncs").stream(Metadata.name(pod));
  }

  /** For a controller with no Deployment: a Pod that is in no cluster, and has only what every Pod has. */
  public static Sandbox imaginary(World world, Controller controller, String name) {
    Choices drawn = world.choices().stream("pods").stream(name);
    String address = "10." + (128 + drawn.below(64)) + "." + drawn.below(256) + "." + (2 + drawn.below(253));
    JsonObject pod = JsonObject.EMPTY
        .with("metadata", JsonObject.EMPTY.with("name", name).with("namespace", controller.namespace())
            .with("uid", new UUID(drawn.nextLong(), drawn.nextLong()).toString()))
        .with("spec", JsonObject.EMPTY.with("nodeName", "node-1").with("serviceAccountName",
            controller.serviceAccount().map(Controller.ServiceAccount::name).orElse("default")))
        .with("status", JsonObject.EMPTY.with("podIP", address).with("hostIP", "172.18.0.1"));
    return new Sandbox(world, controller, pod, new HashMap<>());
  }

  static void notModelled(World world, Controller controller, String what) {
    world.notes().warn("the Pod of " + controller.name() + " is not simulated in full: " + what);
  }

  public Launch launch(JavaProgram program) throws Unstartable {
    Controller controller = program.controller();
    JsonObject container = container(controller);
    SortedMap<String, String> env = Environment.of(sources(), container, controller);
    CommandLine line = CommandLine.of(container, env);
    boolean takesArgs = controller.deployment().filter(Controller.Deployment::givesArgs).isPresent()
        && controller.takesArgs();
    if (takesArgs && line.script()) {
      notModelled(world, controller, "its command is a shell script, which is not run; give \"args\" if it passes any");
    }
    SortedMap<String, String> properties = new TreeMap<>(line.properties());
    if (container.has("workingDir")) {
      properties.put("user.dir", container.text("workingDir"));
    }
    properties.putAll(controller.properties());
    Disk disk = volumes.mount(sources(), container, env, world.loop().instant());
    String hostname = pod.object("spec").text("hostname");
    return new Launch(
        new ProcessSpec(hostname.isEmpty() ? Metadata.name(pod) : hostname, program.application(), env, properties,
            disk),
        takesArgs ? line.args() : program.args(), pod.object("status").text("podIP"));
  }

  /** The controller, with this Pod's ServiceAccount if a step has changed the Deployment's. */
  public Controller withItsAccount(Controller controller) {
    String account = pod.object("spec").text("serviceAccountName");
    boolean unchanged = account.isEmpty() || controller.deployment()
        .flatMap(deployment -> world.scenario().setup().stream().map(Manifest::object).filter(deployment::is)
            .reduce((_, later) -> later))
        .map(given -> Controller.Deployment.accountOf(given).equals(account)).orElse(true);
    return unchanged
        ? controller
        : new Controller(controller.name(), controller.program(), controller.replicas(), controller.args(),
            controller.env(), controller.properties(), controller.classpath(),
            Optional.of(new Controller.ServiceAccount(Metadata.namespace(pod), account)), controller.origin(),
            controller.envSources(), controller.deployment());
  }

  JsonObject pod() {
    return pod;
  }

  void podIs(JsonObject latest) {
    pod = latest;
  }

  /** The controller's own. A later template may have renamed it, and then it is the first. */
  JsonObject container(Controller controller) {
    return controller.deployment().map(deployment -> Sources.container(pod, deployment.container())
        .orElse(pod.object("spec").array("containers").objects().getFirst())).orElse(JsonObject.EMPTY);
  }

  /**
   * Brings its files up to date at the kubelet's next sync.
   *
   * @param awaited whether the cluster has not settled until then
   */
  void followObjects(boolean awaited) {
    if (syncIsDue || !volumes.areStale(sources())) {
      return;
    }
    syncIsDue = true;
    Duration delay = syncs.between(Duration.ofSeconds(1), LONGEST_SYNC);
    if (awaited) {
      world.disturbances().disturbedFor(delay);
    }
    world.loop().schedule(delay, () -> {
      syncIsDue = false;
      volumes.refresh(sources(), world.loop().instant());
    });
  }

  /** Why the kubelet cannot set the Pod's volumes up, if it cannot. */
  Optional<String> lackOfVolumes() {
    try {
      for (JsonObject volume : pod.object("spec").array("volumes").objects()) {
        Projection.of(volume, sources());
      }
      return Optional.empty();
    } catch (Unstartable lack) {
      return Optional.ofNullable(lack.getMessage());
    }
  }

  private Sources sources() {
    return new Sources(world.server(), pod);
  }
}
