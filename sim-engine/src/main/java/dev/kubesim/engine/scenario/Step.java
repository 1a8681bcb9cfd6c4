package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;

/**
 * Something that the cluster's user does. Seeded gaps separate one step from the next. In a scenario file a step's verb
 * is its record's name, and its keys are the record's components.
 */
public sealed interface Step {
  /** Where it was written, for messages. */
  Origin origin();

  /** A step that makes requests, which the cluster may refuse. */
  sealed interface Request extends Step {}

  /** A request that kubectl can make as a dry run. */
  sealed interface Command extends Request {}

  /**
   * {@code kubectl create}.
   *
   * @param copies makes this many of each object, with {@code -1}, {@code -2} and so on after its name
   */
  record Create(List<Manifest> manifests, Optional<String> namespace, OptionalInt copies, Origin origin)
      implements
        Command {
    private static final int MOST_COPIES = 200_000;

    public Create {
      require(copies.orElse(1) >= 1 && copies.orElse(1) <= MOST_COPIES, "\"copies\" must be from 1 to " + MOST_COPIES);
    }
  }

  /** {@code kubectl apply}: a three-way merge with the last applied manifest, unless it is server-side. */
  record Apply(List<Manifest> manifests, Optional<String> namespace, boolean serverSide, Optional<String> fieldManager,
      boolean forceConflicts, Origin origin) implements Command {
    public Apply {
      require(serverSide || !forceConflicts, "\"forceConflicts\" needs \"serverSide\"");
    }

    public Apply(List<Manifest> manifests, Origin origin) {
      this(manifests, Optional.empty(), false, Optional.empty(), false, origin);
    }
  }

  /** {@code kubectl replace}. */
  record Replace(List<Manifest> manifests, Optional<String> namespace, Origin origin) implements Command {}

  /** {@code kubectl patch}. */
  record Patch(Target target, PatchBody body, Optional<String> subresource, Origin origin) implements Command {}

  /**
   * Sets one field of a custom resource's spec to a value that its schema allows.
   *
   * @param fields the parts of the spec to choose from, such as {@code spec.replicas}; empty for all
   * @param choice decides the field and the value. Within a {@code generate}, each run draws it
   */
  record Edit(Target target, List<String> fields, int choice, Origin origin) implements Command {}

  /** {@code kubectl label}. */
  record Label(Target target, SortedMap<String, String> set, List<String> remove, boolean overwrite, Origin origin)
      implements
        Command {
    public Label {
      requireEdit(set, remove);
    }
  }

  /** {@code kubectl annotate}. */
  record Annotate(Target target, SortedMap<String, String> set, List<String> remove, boolean overwrite, Origin origin)
      implements
        Command {
    public Annotate {
      requireEdit(set, remove);
    }
  }

  /** {@code kubectl scale}. */
  record Scale(Target target, int replicas, Origin origin) implements Command {}

  /** {@code kubectl set image}, by container name, or {@code *} for all. */
  record SetImage(Target target, SortedMap<String, String> images, Origin origin) implements Command {
    public SetImage {
      require(!images.isEmpty(), "\"setImage\" needs \"images\"");
    }
  }

  /** {@code kubectl rollout pause}. */
  record RolloutPause(Target target, Origin origin) implements Command {}

  /** {@code kubectl rollout resume}. */
  record RolloutResume(Target target, Origin origin) implements Command {}

  /** {@code kubectl rollout undo}. */
  record RolloutUndo(Target target, OptionalInt toRevision, Origin origin) implements Command {}

  /** {@code kubectl rollout restart}. */
  record RolloutRestart(Target target, Origin origin) implements Command {}

  /** {@code kubectl delete}, which waits until the object has gone unless told not to. */
  record Delete(Target target, Cascade cascade, OptionalInt gracePeriod, boolean ignoreNotFound, boolean noWait,
      Origin origin) implements Command {
    public Delete(Target target, Origin origin) {
      this(target, Cascade.BACKGROUND, OptionalInt.empty(), false, false, origin);
    }
  }

  /** What becomes of a deleted object's dependents. */
  enum Cascade {
    BACKGROUND, FOREGROUND, ORPHAN
  }

  /** {@code kubectl cordon}. */
  record Cordon(String node, Origin origin) implements Command {}

  /** {@code kubectl uncordon}. */
  record Uncordon(String node, Origin origin) implements Command {}

  /** {@code kubectl drain}. With no {@code timeout}, it waits for as long as the scenario allows for settling. */
  record Drain(String node, boolean ignoreDaemonSets, boolean force, boolean deleteEmptyDirData,
      Optional<Duration> timeout, Origin origin) implements Command {}

  /** A Ready node joins. Taints are written as for {@code kubectl taint}. */
  record AddNode(String node, SortedMap<String, String> labels, List<String> taints, SortedMap<String, String> capacity,
      Origin origin) implements Request {
    public AddNode {
      NodeManifest.ready(node, labels, taints, capacity);
    }
  }

  /** A node's kubelet stops answering. */
  record FailNode(String node, Origin origin) implements Request {}

  /** A failed node's kubelet comes back. */
  record RecoverNode(String node, Origin origin) implements Request {}

  /** Sets what all of a workload's Pods use together, for a HorizontalPodAutoscaler to see. */
  record Load(Target target, Optional<String> cpu, Optional<String> memory, Origin origin) implements Request {
    public Load {
      require(cpu.isPresent() || memory.isPresent(), "\"load\" needs \"cpu\" or \"memory\"");
    }
  }

  /** Changes every value in the data of a Secret or a ConfigMap a little. */
  record Alter(Target target, Origin origin) implements Command {}

  /** Starts a controller that makes a merge patch again whenever an object of a kind, or one of a name, lacks it. */
  record KeepPatched(String kind, Optional<String> name, PatchBody body, Origin origin) implements Request {
    public KeepPatched {
      require(body instanceof PatchBody.Merge, "\"keepPatched\" needs \"merge\"");
    }
  }

  /** From now on, admission adds a container, as a service mesh does. With no {@code namespace}, in all of them. */
  record InjectSidecar(SidecarPlace into, Optional<String> namespace, Origin origin) implements Request {}

  /** What a sidecar is added to: each new Pod, or the template of each Deployment, StatefulSet and DaemonSet. */
  enum SidecarPlace {
    PODS, TEMPLATES
  }

  /**
   * Installs rendered manifests as one release.
   *
   * @param templatedCrds whether CRDs are among the chart's templates, and not in its {@code crds} folder
   */
  record Install(List<Manifest> manifests, InstallOrder order, Optional<String> release, Optional<String> namespace,
      boolean templatedCrds, Origin origin) implements Request {}

  /** Whose way of installing to follow. */
  enum InstallOrder {
    HELM, ARGOCD, RANDOM
  }

  /** Moves a release to other manifests, in the way that it was installed. */
  record Upgrade(List<Manifest> manifests, Optional<String> release, Origin origin) implements Request {}

  /** Removes a release, in the way that it was installed. */
  record Uninstall(Optional<String> release, Origin origin) implements Request {}

  /** Takes a step as {@code --dry-run=server} does. */
  record DryRun(Command step, Origin origin) implements Request {}

  /** Asserts that a check holds now, or comes to within some time. */
  record Expect(Check check, Optional<Duration> within, Origin origin) implements Step {}

  /**
   * Asserts that a step is refused. Its verb is {@code expect}.
   *
   * @param reason that of the {@code Status}, such as {@code Invalid}
   * @param message a part of the refusal's text
   */
  record ExpectRefused(Request refused, Optional<String> reason, Optional<String> message, Origin origin)
      implements
        Step {}

  /** Waits to settle, and judges the cluster by a rule that needs no assertion. */
  sealed interface Comparison extends Step {}

  /** Asserts that a resource's children are those of a fresh install of its spec, made in another run. */
  record ExpectFresh(Target target, Origin origin) implements Comparison {
    public ExpectFresh {
      require(target instanceof Target.Named, "\"expectFresh\" needs one object, as KIND/NAME");
    }
  }

  /**
   * Asserts that a resource is served, or that its status or an Event says why not.
   *
   * @param mayBeInvalid whether its spec may make no sense, so that only a programming error is a violation
   */
  record ExpectServed(Target target, boolean mayBeInvalid, Origin origin) implements Comparison {
    public ExpectServed {
      require(target instanceof Target.Named, "\"expectServed\" needs one object, as KIND/NAME");
    }
  }

  /** Restarts every controller process once all is at rest, and asserts that this changes nothing. */
  record RestartAtRest(Origin origin) implements Comparison {}

  /** Turns a named {@code always} check on. If no step has turned it off before, it is off until this one. */
  record Enable(String check, Origin origin) implements Step {}

  /** Turns a named {@code always} check off. */
  record Disable(String check, Origin origin) implements Step {}

  /** Waits until the cluster has settled. */
  record Settle(Origin origin) implements Step {}

  /** Lets virtual time pass. */
  record Wait(Duration duration, Origin origin) implements Step {}

  /** A step that sets a fault up by hand. It takes no time, and follows the step before at once. */
  sealed interface Direction extends Step {}

  /** Holds back the events of a kind from the controllers under test, until they are released or the steps end. */
  record HoldWatch(String kind, Origin origin) implements Direction {}

  /** Delivers the events that were held back, in order. */
  record ReleaseWatch(String kind, Origin origin) implements Direction {}

  /** Kills the process that makes the nth write from now, once that has landed and before it sees the reply. */
  record CrashAt(int write, Origin origin) implements Direction {
    public CrashAt {
      require(write >= 1, "writes are counted from 1");
    }
  }

  /** Kills every controller process and starts it again. */
  record Restart(Origin origin) implements Step {}

  /**
   * Rolls out other code for a controller.
   *
   * @param name the controller's, which is needed if the scenario has several
   */
  record ReplaceController(Optional<String> name, Replacement replacement, Origin origin) implements Step {
    /** The one of a scenario's controllers that it replaces. Throws {@link BadScenarioException} if there is none. */
    public Controller target(List<Controller> controllers) {
      List<Controller> found = controllers.stream().filter(Controller::isOnJvm)
          .filter(controller -> controller.name().equals(name.orElse(controller.name()))).toList();
      if (found.size() != 1) {
        List<String> names = controllers.stream().filter(Controller::isOnJvm).map(Controller::name).toList();
        throw new BadScenarioException(origin, names.isEmpty()
            ? "\"replaceController\" needs a controller with a \"main\", a \"jar\" or \"reconcilers\""
            : "\"replaceController\" needs a \"name\" that is one of " + String.join(", ", names));
      }
      return found.getFirst();
    }
  }

  /**
   * Steps that each run draws for itself.
   *
   * @param steps as a scenario file has them, where {@code $(NAME)} stands for a value drawn anew for each step
   * @param count if present, this many of the steps are picked at random, and one that is refused is passed over.
   *     Otherwise each is taken once, in order
   */
  record Generate(List<JsonObject> steps, SortedMap<String, Values> values, Optional<Values.Range> count, Origin origin)
      implements
        Step {
    private static final int MOST_STEPS = 1000;

    public Generate {
      require(!steps.isEmpty(), "\"generate\" needs \"steps\"");
      require(count.stream().allMatch(range -> range.from() >= 0 && range.to() <= MOST_STEPS),
          "\"count\" must be within 0 to " + MOST_STEPS);
    }
  }

  private static void requireEdit(Map<String, String> set, List<String> remove) {
    require(!set.isEmpty() || !remove.isEmpty(), "this step needs \"set\" or \"remove\"");
    require(remove.stream().noneMatch(set::containsKey), "a key cannot be both set and removed");
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
