package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.ControllerDefinition;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * A program under test, run as {@code replicas} processes.
 *
 * @param name a DNS label, unique in the scenario; processes are called {@code name-0}, {@code name-1} and so on
 * @param classpath absolute entries, used when the command line gives none; one ending in {@code *} means every jar in
 *     that folder
 * @param serviceAccount if present, its requests need RBAC rules that allow them
 * @param envSources the variables that are given by a {@code valueFrom}, each as a Pod would have it
 * @param deployment if present, it runs as that Deployment's Pods
 */
public record Controller(String name, Program program, int replicas, List<String> args, SortedMap<String, String> env,
    SortedMap<String, String> properties, List<Path> classpath, Optional<ServiceAccount> serviceAccount,
    Origin origin, SortedMap<String, JsonObject> envSources, Optional<Deployment> deployment) {

  /** A controller with plain variables and no Deployment. */
  public Controller(String name, Program program, int replicas, List<String> args, SortedMap<String, String> env,
      SortedMap<String, String> properties, List<Path> classpath, Optional<ServiceAccount> serviceAccount,
      Origin origin) {
    this(name, program, replicas, args, env, properties, classpath, serviceAccount, origin,
        Collections.emptySortedMap(), Optional.empty());
  }

  /**
   * A Deployment in the scenario's set-up, and the container of it that the controller is.
   *
   * @param givesArgs whether the container's arguments are used, as they are unless the scenario gives some
   */
  public record Deployment(String namespace, String name, String container, boolean givesArgs) {
    /** Whether a manifest is of any Deployment. */
    public static boolean isOne(JsonObject object) {
      return object.text("apiVersion").equals("apps/v1") && object.text("kind").equals("Deployment");
    }

    /** The name of the ServiceAccount that a Deployment's Pods have. */
    public static String accountOf(JsonObject deployment) {
      JsonObject pod = deployment.object("spec").object("template").object("spec");
      return Stream.of("serviceAccountName", "serviceAccount").map(pod::text).filter(name -> !name.isEmpty())
          .findFirst().orElse("default");
    }

    /** Whether a manifest is of this one. */
    public boolean is(JsonObject object) {
      return isOne(object) && Metadata.name(object).equals(name) && isBeside(object);
    }

    /** Whether this one is an object's controller. */
    public boolean owns(JsonObject object) {
      return isBeside(object) && Metadata.controller(object)
          .filter(owner -> owner.kind().equals("Deployment") && owner.name().equals(name)).isPresent();
    }

    private boolean isBeside(JsonObject object) {
      return namespace.equals(Metadata.namespace(object).isEmpty() ? "default" : Metadata.namespace(object));
    }

    @Override
    public String toString() {
      return namespace + "/" + name;
    }
  }
  /** Who a controller's requests come from. */
  public record ServiceAccount(String namespace, String name) {
    public User user() {
      return User.serviceAccount(namespace, name);
    }
  }

  /** The namespace that its processes run in. */
  public String namespace() {
    return deployment.map(Deployment::namespace).or(() -> serviceAccount.map(ServiceAccount::namespace))
        .orElse("default");
  }

  /** Whether it is a Java program of its own, and not code on kubesim's kit. */
  public boolean isOnJvm() {
    return !(program instanceof Builtin || program instanceof Kit);
  }

  /** Whether its program has any use for {@code args}. */
  public boolean takesArgs() {
    return program instanceof Main || program instanceof Jar || program instanceof Kit;
  }

  /** What each process runs. */
  public sealed interface Program {}

  /** A class's own {@code main} method. */
  public record Main(String className) implements Program {}

  /** An executable jar, run as {@code java -jar} would run it. The path is absolute. */
  public record Jar(Path path) implements Program {}

  /** Java Operator SDK reconcilers, run in one default operator. Their constructors may take fakes. */
  public record Reconcilers(List<String> classNames) implements Program {}

  /** As {@link Reconcilers}, but each is made by a supplier in a Java test. */
  public record Factories(List<Lambda> suppliers) implements Program {}

  /** One of kubesim's own controllers, such as {@code replicaset}, exposed to faults and checks like a user's. */
  public record Builtin(String name) implements Program {}

  /** A {@link ControllerDefinition}: a controller that is written on kubesim's kit. */
  public record Kit(String className) implements Program {}
}
