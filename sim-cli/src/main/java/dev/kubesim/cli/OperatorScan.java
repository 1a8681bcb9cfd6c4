package dev.kubesim.cli;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.internal.classpath.Wildcards;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a project's classes say of its operator. None of their code is run.
 *
 * @param reconcilers the Java Operator SDK reconcilers to name, if there is neither a jar nor a main method
 * @param kinds what the reconcilers reconcile; with none, the project's custom resources
 */
record OperatorScan(Optional<Path> jar, Optional<String> main, List<String> reconcilers, List<Kind> kinds,
    List<String> notes) {
  private static final String QUARKUS = "io/quarkus/runtime/Quarkus.class";
  private static final Set<String> INJECTION = Set.of("Inject", "Autowired", "Value", "Resource", "ConfigProperty",
      "RestClient", "PostConstruct", "PersistenceContext");
  private static final String RECONCILER = "io.javaoperatorsdk.operator.api.reconciler.Reconciler";
  private static final String HAS_METADATA = "io.fabric8.kubernetes.api.model.HasMetadata";
  private static final String CUSTOM_RESOURCE = "io.fabric8.kubernetes.client.CustomResource";
  private static final String NAMESPACED = "io.fabric8.kubernetes.api.model.Namespaced";

  /** One of fabric8's model classes. */
  record Kind(ResourceType type, boolean custom) {}

  /** The project's own classes are those in the class path's folders. */
  static OperatorScan find(Optional<Path> jar, List<Path> classpath, Origin origin) throws IOException {
    try (URLClassLoader loader = loaderOf(classpath)) {
      List<Class<?>> own = new ArrayList<>();
      for (Path folder : classpath.stream().filter(Files::isDirectory).toList()) {
        own.addAll(classesIn(folder, loader));
      }
      if (jar.isEmpty() && loader.findResource(QUARKUS) != null) {
        throw new BadScenarioException(origin, "a Quarkus operator runs only as the jar that its build makes, and there"
            + " is no target/quarkus-app/quarkus-run.jar; run mvn package");
      }
      List<Class<?>> reconcilers = own.stream().filter(type -> is(type, RECONCILER)).toList();
      Optional<String> main = mainOf(own, reconcilers.isEmpty());
      List<Class<?>> injected =
          jar.isPresent() || main.isPresent()
              ? List.of()
              : reconcilers.stream().filter(OperatorScan::isInjected).toList();
      List<Class<?>> run = reconcilers.stream().filter(type -> !injected.contains(type)).toList();
      if (jar.isEmpty() && main.isEmpty() && run.isEmpty()) {
        throw new BadScenarioException(origin, "found no executable jar and no main method in " + classpath.getFirst()
            + (injected.isEmpty()
                ? ", and no reconciler"
                : ", and " + injected.getFirst().getName()
                    + " needs arguments or injection, which only they can give"));
      }
      Stream<Class<?>> models = reconcilers.isEmpty()
          ? own.stream().filter(type -> is(type, CUSTOM_RESOURCE))
          : run.stream().flatMap(OperatorScan::reconciled);
      return new OperatorScan(jar, main, run.stream().map(Class::getName).toList(),
          models.distinct().map(OperatorScan::kind).toList(), injected.stream().map(type -> "left out " + type.getName()
              + ", which needs arguments or injection; give the project a main method to run it").toList());
    }
  }

  /** Whether a constructor that takes nothing would not be enough to make it. */
  private static boolean isInjected(Class<?> type) {
    return Stream.of(type.getDeclaredConstructors()).noneMatch(made -> made.getParameterCount() == 0)
        || Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
            .flatMap(it -> Stream.of(it.getDeclaredFields(), it.getDeclaredMethods(), it.getDeclaredConstructors()))
            .flatMap(Stream::of).flatMap(member -> Stream.of(member.getDeclaredAnnotations()))
            .anyMatch(annotation -> INJECTION.contains(annotation.annotationType().getSimpleName()));
  }

  static URLClassLoader loaderOf(List<Path> classpath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : Wildcards.expand(classpath)) {
      urls.add(entry.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static List<Class<?>> classesIn(Path folder, ClassLoader loader) throws IOException {
    List<Class<?>> classes = new ArrayList<>();
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path file : tree.filter(it -> it.toString().endsWith(".class")).sorted().toList()) {
        try {
          Class<?> type = loader.loadClass(
              folder.relativize(file).toString().replace(File.separatorChar, '.').replaceFirst("\\.class$", ""));
          if (!Modifier.isAbstract(type.getModifiers())
              && type.getDeclaredMethods().length + type.getDeclaredConstructors().length
                  + type.getDeclaredFields().length > 0) {
            classes.add(type);
          }
        } catch (ClassNotFoundException | LinkageError unusable) {
          // A scenario could not run it either.
        }
      }
    }
    return classes;
  }

  private static boolean is(Class<?> type, String supertype) {
    try {
      return Class.forName(supertype, false, type.getClassLoader()).isAssignableFrom(type);
    } catch (ClassNotFoundException noSuchLibrary) {
      return false;
    }
  }

  /** Of several, the one that names the SDK's Operator; or, with no reconcilers, fabric8's client. */
  private static Optional<String> mainOf(List<Class<?>> own, boolean plain) throws IOException {
    List<Class<?>> mains = own.stream()
        .filter(type -> Stream.of(type.getDeclaredMethods()).anyMatch(method -> method.getName().equals("main")))
        .toList();
    String library = plain ? "io/fabric8/kubernetes/client/" : "io/javaoperatorsdk/operator/Operator";
    for (Class<?> type : mains) {
      try (InputStream in =
          Objects.requireNonNull(type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class"))) {
        for (PoolEntry entry : ClassFile.of().parse(in.readAllBytes()).constantPool()) {
          if (entry instanceof ClassEntry used && used.asInternalName().startsWith(library)) {
            return Optional.of(type.getName());
          }
        }
      }
    }
    return mains.stream().map(Class::getName).findFirst();
  }

  private static Stream<Class<?>> reconciled(Class<?> reconciler) {
    return Stream.of(reconciler.getMethods())
        .filter(method -> method.getName().equals("reconcile") && method.getParameterCount() == 2)
        .<Class<?>>map(method -> method.getParameterTypes()[0])
        .filter(type -> !type.isInterface() && is(type, HAS_METADATA));
  }

  private static Kind kind(Class<?> model) {
    try {
      Class<?> metadata = Class.forName(HAS_METADATA, true, model.getClassLoader());
      List<String> names = new ArrayList<>();
      for (String getter : List.of("getGroup", "getVersion", "getKind", "getPlural")) {
        names.add(Objects.toString(metadata.getMethod(getter, Class.class).invoke(null, model), ""));
      }
      return new Kind(new ResourceType(names.get(0), names.get(1), names.get(2), names.get(3), is(model, NAMESPACED)),
          !model.getName().startsWith("io.fabric8.kubernetes.api.model."));
    } catch (ReflectiveOperationException e) {
      throw new BadScenarioException(new Origin(model.getName(), 0),
          "fabric8 cannot say what kind this is: " + e.getCause());
    }
  }

  @Override
  public String toString() {
    return jar.map(file -> String.valueOf(file.getFileName())).or(() -> main).orElse(String.join(", ", reconcilers))
        + (kinds.isEmpty()
            ? ""
            : kinds.stream().map(kind -> kind.type().kind()).collect(Collectors.joining(", ", " (", ")")));
  }
}
