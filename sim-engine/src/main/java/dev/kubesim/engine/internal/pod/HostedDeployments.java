package dev.kubesim.engine.internal.pod;

import dev.kubesim.agent.internal.Volume;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import dev.kubesim.engine.internal.process.Deployments;
import dev.kubesim.engine.internal.process.Launcher;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.service.Sockets;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Manifest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs controllers as the Pods that the cluster makes for their Deployments. */
public final class HostedDeployments implements Deployments {
  private final World world;
  private final Sockets sockets;
  private final List<Replica> replicas;
  private final Function<Sandbox, Launcher> launchers;
  private final List<OwnDeployment> deployments = new ArrayList<>();
  private final Map<String, Volume> lastingVolumes = new HashMap<>();
  private Consumer<ObjectKey> kubelet = _ -> {};

  /** {@code launchers} gives what starts the processes of a Pod. */
  public HostedDeployments(World world, Sockets sockets, List<Replica> replicas, List<Program> programs,
      Function<Sandbox, Launcher> launchers) {
    this.world = world;
    this.sockets = sockets;
    this.replicas = replicas;
    this.launchers = launchers;
    for (Program program : programs) {
      program.controller().deployment()
          .ifPresent(named -> deployments.add(new OwnDeployment(world.server(), named, program)));
    }

    if (!deployments.isEmpty()) {
      world.server().eventBacklog().onRevision(this::revised);
    }
  }

  /** A manifest of set-up, with the number of replicas that the scenario gives, if it is a controller's Deployment. */
  public Manifest scaled(Manifest manifest) {
    JsonObject object = manifest.object();
    for (OwnDeployment deployment : deployments) {
      int count = deployment.program().controller().replicas();
      if (deployment.reference().is(object) && object.object("spec").integer("replicas", 1) != count) {
        return new Manifest(object.withPath(Json.of(count), "spec", "replicas"), manifest.origin());
      }
    }
    return manifest;
  }

  @Override
  public Optional<Container> find(JsonObject pod, String container) {
    return containerOf(pod).filter(hosted -> hosted.spec().text("name").equals(container)).map(Container.class::cast);
  }

  @Override
  public void onChange(Consumer<ObjectKey> listener) {
    kubelet = listener;
  }

  private Optional<HostedContainer> containerOf(JsonObject pod) {
    return deployments.stream().flatMap(deployment -> deployment.container(Metadata.uid(pod)).stream()).findFirst();
  }

  /** This runs in the middle of a write, so whatever acts on a process waits until that is over. */
  private void revised(Revision revision) {
    JsonObject object = revision.object();
    ResourceType type = revision.type();
    if (type.sameResource(Kinds.REPLICA_SET)) {
      deployments.forEach(deployment -> deployment.noteReplicaSet(object));
    } else if (type.sameResource(Sources.POD)) {
      if (revision.before() == null) {
        deployments.forEach(deployment -> deployment.notePod(object, program -> host(program, object)));
      }
      containerOf(object).ifPresent(container -> {
        container.sandbox().podIs(object);
        afterwards(() -> follow(container, revision));
      });
    } else if (type.sameResource(Sources.NODE)) {
      boolean down = revision.after() == null || hasFailed(object);
      afterwards(() -> containers().filter(it -> nodeOf(it).equals(Metadata.name(object)))
          .forEach(container -> container.nodeIs(down)));
    } else if (type.sameResource(Sources.CONFIG_MAP) || type.sameResource(Sources.SECRET)) {
      afterwards(() -> containers().forEach(container -> followObjects(container, revision)));
    }
  }

  static boolean hasFailed(JsonObject node) {
    return node.object("metadata").object("annotations").text(NodeManifest.FAILED_ANNOTATION).equals("true");
  }

  private HostedContainer host(Program program, JsonObject pod) {
    Sandbox sandbox = new Sandbox(world, program.controller(), pod, lastingVolumes);
    return new HostedContainer(world, sockets, replicas, program, sandbox, launchers.apply(sandbox),
        () -> kubelet.accept(ObjectKey.of(pod)));
  }

  private void follow(HostedContainer container, Revision revision) {
    if (Kinds.isLive(Sources.POD, revision.after())) {
      followObjects(container, revision);
    } else if (revision.after() == null) {
      container.remove(0);
    } else if (Metadata.isBeingDeleted(revision.object())) {
      container.remove(revision.object().object("metadata").integer("deletionGracePeriodSeconds", 0));
    } else {
      // A kubelet says that a Pod has failed only once its containers are dead.
      container.remove(0);
      container.replica().kill();
    }
  }

  /** A change that a timer made may be a heartbeat, and waiting for each of those would never end. */
  private void followObjects(HostedContainer container, Revision revision) {
    if (container.replica().instance().isPresent()) {
      container.sandbox().followObjects(!world.history().causeOf(revision.number()).byTimer());
    }
  }

  private void afterwards(Runnable action) {
    world.loop().schedule(Duration.ZERO, action);
  }

  private static String nodeOf(HostedContainer container) {
    return container.sandbox().pod().object("spec").text("nodeName");
  }

  private Stream<HostedContainer> containers() {
    return deployments.stream().flatMap(deployment -> deployment.containers().stream());
  }

  @Override
  public boolean haveStarted() {
    return deployments.stream().allMatch(OwnDeployment::hasStarted);
  }

  @Override
  public Optional<String> whyNotStarted() {
    return firstTrouble(deployments.stream().filter(deployment -> !deployment.hasStarted()));
  }

  @Override
  public Optional<String> whyNotRunning() {
    return firstTrouble(deployments.stream());
  }

  private static Optional<String> firstTrouble(Stream<OwnDeployment> some) {
    return some.flatMap(deployment -> deployment.trouble().stream()).findFirst();
  }

  @Override
  public BooleanSupplier replace(Program program) {
    OwnDeployment deployment = deployments.stream()
        .filter(it -> it.program().controller().name().equals(program.controller().name())).findFirst().orElseThrow();
    deployment.runFromNowOn(program);
    return deployment::isRolledOut;
  }

  public ServiceRoutes routes() {
    return new ServiceRoutes(world.server(), deployments, world.choices().stream("routes"));
  }
}
