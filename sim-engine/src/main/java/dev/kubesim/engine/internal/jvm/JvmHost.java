package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.internal.Machine;
import dev.kubesim.engine.internal.kit.KitProcesses;
import dev.kubesim.engine.internal.loader.JavaProgram;
import dev.kubesim.engine.internal.loader.JvmCode;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.pod.ContainerRequests;
import dev.kubesim.engine.internal.pod.HostedDeployments;
import dev.kubesim.engine.internal.pod.Sandbox;
import dev.kubesim.engine.internal.process.Deployments;
import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.internal.process.Host;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.JavaChecks;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.process.Unstartable;
import dev.kubesim.engine.internal.run.HostFactory;
import dev.kubesim.engine.internal.service.FakeServices;
import dev.kubesim.engine.internal.service.Sockets;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.webhook.ServingCertificates;
import dev.kubesim.engine.internal.webhook.WebhookCalls;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Scenario;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Runs a scenario's Java code on the agent's machine, with the sockets, fakes, Pods and webhooks around it. */
public final class JvmHost implements Host {
  private static final List<Machine.Order> ORDERS =
      List.of(Machine.Order.UNIFORM, Machine.Order.UNIFORM, Machine.Order.PRIORITIES, Machine.Order.STALLS);

  private final World world;
  private final JvmCode code;
  private final Machine.Order order;
  private final Machine machine;
  private final Surroundings around;
  private final HostedDeployments deployments;
  private final WebhookCalls webhooks;
  /** Of the replicas that have no Deployment. */
  private final Map<Replica, Sandbox> imaginaryPods = new HashMap<>();
  private final List<Integer> edgeCounts = new ArrayList<>();

  private JvmHost(JvmCode code, World world, Network network, List<Replica> replicas, boolean findsCallSites) {
    this.world = world;
    this.code = code;
    order = world.choices().stream("order").oneOf(ORDERS);
    machine = Machine.start(world.loop(), world.choices().stream("machine"), order);
    List<Long> edges = machine.coverage().edges();
    world.trace().subscribe(_ -> edgeCounts.add(edges.size()));
    FakeServices fakes = new FakeServices(world, machine);
    Sockets sockets = new Sockets(world.loop(), world.ending(), network, fakes, world.choices().stream("tls"));
    around = new Surroundings(world, machine, network, sockets, fakes, findsCallSites);
    deployments =
        new HostedDeployments(world, sockets, replicas, code.programs(), pod -> replica -> launch(replica, pod));
    webhooks = new WebhookCalls(world, network, sockets, fakes, deployments.routes());
    world.server().callWebhooksThrough(webhooks);
    network.reachPodsBy(new ContainerRequests(world, network, machine, code));
  }

  /**
   * Loads a scenario's code.
   *
   * @param classpath if not empty, used in place of the class paths that the scenario gives
   */
  public static HostFactory factory(Scenario scenario, List<Path> classpath) {
    JvmCode code = new JvmCode(scenario, classpath);
    return new HostFactory() {
      @Override
      public Host open(World world, Network network, List<Replica> replicas, boolean findsCallSites) {
        return new JvmHost(code, world, network, replicas, findsCallSites);
      }

      @Override
      public SortedMap<String, BitSet> ownLines() {
        return code.ownLines();
      }
    };
  }

  @Override
  public Instance launch(Replica replica) throws Unstartable {
    return launch(replica, imaginaryPods.computeIfAbsent(replica,
        _ -> Sandbox.imaginary(world, replica.program().controller(), replica.name())));
  }

  private Instance launch(Replica replica, Sandbox pod) throws Unstartable {
    if (!(replica.program() instanceof JavaProgram program)) {
      return KitProcesses.start(world, around.network(), replica);
    }
    Sandbox.Launch launch = pod.launch(program);

    if (order != Machine.Order.UNIFORM) {
      world.notes().judged(BuiltinCheck.DATA_RACE);
    }
    Actor actor = replica.beginLife(pod.withItsAccount(program.controller()));
    return new JavaInstance(around, actor, program, launch, new Incidents(world, replica));
  }

  @Override
  public boolean step(long limitNanos) {
    return machine.step(limitNanos);
  }

  @Override
  public boolean isBusy() {
    return machine.isBusy();
  }

  @Override
  public long scheduleFingerprint() {
    return machine.schedule();
  }

  @Override
  public Executed executed() {
    return new Executed(machine.coverage().edges(), edgeCounts, machine.coverage().lines());
  }

  @Override
  public List<Program> programs() {
    return code.programs();
  }

  @Override
  public Program replacementAt(int step) {
    return code.replacementAt(step);
  }

  @Override
  public void startServices() {
    around.fakes().start(code);
  }

  @Override
  public List<Manifest> setUp() {
    return ServingCertificates.completing(world.scenario()).stream().map(deployments::scaled).toList();
  }

  @Override
  public boolean doesWithoutWebhooks(Runnable action) {
    return webhooks.doesWithout(action);
  }

  @Override
  public Deployments deployments() {
    return deployments;
  }

  @Override
  public JavaChecks javaChecks() {
    return new LoadedChecks(code, around.fakes());
  }

  @Override
  public void close() {
    machine.close();
  }
}
