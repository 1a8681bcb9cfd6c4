package dev.kubesim.engine.internal.pod;

import dev.kubesim.agent.Volume;
import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.controllers.NodeManifest;
import dev.kubesim.engine.internal.jvm.JvmCode;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs controllers as the Pods that the cluster makes for their Deployments. */
public final class HostedDeployments implements ContainerRuntime {
  private final World world;
  private final Network network;
  private final List<Replica> replicas;
  private final JvmCode code;
  private final List<OwnDeployment> deployments = new ArrayList<>();
  private final Map<String, Volume> lastingVolumes = new HashMap<>();
  private Consumer<ObjectKey> kubelet = _ -> {};

  public HostedDeployments(World world, Network network, List<Replica> replicas, JvmCode code) {
    this.world = world;
    this.network = network;
    this.replicas = replicas;
    this.code = code;
    for (Program program : code.programs()) {
      program.controller().deployment().ifPresent(named -> deployments.add(new OwnDeployment(world, named, program)));
    }
    network.reachPodsBy(new ServiceRoutes(world, deployments), new ContainerRequests(world, network, code));
    if (!deployments.isEmpty()) {
      world.server().onRevision(this::revised);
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
    if (type.sameResource(OwnDeployment.REPLICA_SET)) {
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
    return new HostedContainer(world, network, replicas, program,
        new Sandbox(world, program.controller(), pod, lastingVolumes), () -> kubelet.accept(ObjectKey.of(pod)));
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
      container.sandbox().followObjects(!network.causeOf(revision.number()).byTimer());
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

  /** Whether each Deployment that wants Pods has had one that was ready. */
  public boolean haveStarted() {
    return deployments.stream().allMatch(OwnDeployment::hasStarted);
  }

  /** Ends the run if a controller has never got going, since it is then not to blame for what is undone. */
  public void requireStarted() {
    deployments.stream().filter(deployment -> !deployment.hasStarted()).forEach(this::requireRunning);
    replicas.forEach(replica -> replica.lack().ifPresent(why -> conclude(replica.name() + " cannot start: " + why)));
  }

  /** Whether nothing keeps any Deployment's latest code from running. */
  public boolean areRunning() {
    return deployments.stream().allMatch(deployment -> deployment.trouble().isEmpty());
  }

  /** As {@link #requireStarted}, for a cluster that has had its time: the latest code must be running now. */
  public void requireRunning() {
    deployments.forEach(this::requireRunning);
    requireStarted();
  }

  private void requireRunning(OwnDeployment deployment) {
    deployment.trouble().ifPresent(this::conclude);
  }

  private void conclude(String reason) {
    world.conclude(new Outcome.Unknown(reason, ""));
  }

  /** New Pods are to run what the step at this index names. Gives a test for the old code having gone. */
  public BooleanSupplier replace(int step, Choices starts) {
    Program program = code.replacementAt(step);
    String name = program.controller().name();
    for (OwnDeployment deployment : deployments) {
      if (deployment.program().controller().name().equals(name)) {
        deployment.runFromNowOn(program);
        return deployment::isRolledOut;
      }
    }
    List<Replica> own = replicas.stream().filter(it -> it.program().controller().name().equals(name)).toList();
    List<Instance> old = own.stream().flatMap(replica -> replica.instance().stream()).toList();
    own.forEach(
        replica -> replica.replace(program, starts.acrossScales(Replica.SHORTEST_START, Replica.LONGEST_START)));
    return () -> own.stream().flatMap(replica -> replica.instance().stream()).noneMatch(old::contains);
  }

  /** The request that makes a Deployment roll out new Pods, by its own strategy. */
  public static ApiRequest rollOut(Controller.Deployment deployment, String annotation, String value) {
    return ApiRequest.patch(
        OwnDeployment.TYPE.path(deployment.namespace()) + "/" + deployment.name() + "?fieldManager=kubectl-rollout",
        ApiRequest.MERGE_PATCH,
        JsonObject.EMPTY.withPath(Json.of(value), "spec", "template", "metadata", "annotations", annotation));
  }
}
