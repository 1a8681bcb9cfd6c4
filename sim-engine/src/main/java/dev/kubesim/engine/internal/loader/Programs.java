package dev.kubesim.engine.internal.loader;

import dev.kubesim.agent.internal.Application;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.engine.internal.classpath.Wildcards;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Fake;
import dev.kubesim.engine.scenario.Lambda;
import dev.kubesim.engine.scenario.Origin;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the classes that a scenario names, and says what is wrong with one that cannot be used. */
final class Programs {
  private Programs() {}

  /** Finds a controller's code, on {@code classpath} if that is not empty, and otherwise on its own. */
  static Program of(Controller controller, List<Path> classpath, List<Fake> fakes) {
    List<Path> entries = classpath.isEmpty() ? controller.classpath() : classpath;
    return switch (controller.program()) {
      case Controller.Builtin(String name) -> {
        if (!BuiltinControllers.names().contains(name)) {
          throw new BadScenarioException(controller.origin(), "there is no built-in controller \"" + name
              + "\"; there are " + String.join(", ", BuiltinControllers.names()));
        }
        yield new Program.Builtin(controller, name);
      }
      case Controller.Kit(String name) -> {
        ClassLoader loader = Applications.unmodified(entries, controller.origin());
        yield new Program.Kit(controller,
            find(controller.origin(), entries, name, () -> definition(loader.loadClass(name))));
      }
      case Controller.Jar(Path file) -> {
        ExecutableJar jar = ExecutableJar.read(file, controller);
        // A test's class path could change what a framework sets up, so it is added only for the sake of fakes.
        Application application =
            Applications.of(jar, fakes.isEmpty() ? controller.classpath() : entries, fakes, controller.origin());
        find(controller.origin(), jar.classpath(), jar.mainClass(), () -> application.findMain(jar.mainClass()));
        yield new JavaProgram(controller, application, jar.mainClass(), controller.args());
      }
      case Controller.Main(String name) -> {
        Application application = Applications.of(entries, fakes, controller.origin());
        find(controller.origin(), entries, name, () -> application.findMain(name));
        yield new JavaProgram(controller, application, name, controller.args());
      }
      case Controller.Factories(List<Lambda> suppliers) -> {
        Application application = Applications.of(entries, fakes, controller.origin());
        suppliers.forEach(supplier -> requireOpens(supplier, Supplier.class, application, controller.origin()));
        yield new JavaProgram(controller, application, KnownLibraries.GUEST + "FactoryHost",
            suppliers.stream().map(supplier -> supplier.boundTo(application.classLoader()).base64()).toList());
      }
      case Controller.Reconcilers(List<String> names) -> {
        Application application = Applications.of(entries, fakes, controller.origin());
        names.forEach(name -> find(controller.origin(), entries, name,
            () -> reconciler(application, name, fakes.stream().map(Fake::type).toList())));
        yield new JavaProgram(controller, application, KnownLibraries.GUEST + "ReconcilerHost", names);
      }
    };
  }

  static void requireOpens(Lambda lambda, Class<?> type, Application application, Origin origin) {
    // Opening a lambda initialises the test's class, which is when that looks at this.
    application.classLoader().setDefaultAssertionStatus(true);
    try {
      if (!type.isInstance(lambda.open(application.classLoader()))) {
        throw new BadScenarioException(origin, "the lambda that was saved here is not a " + type.getSimpleName());
      }
    } catch (IllegalArgumentException e) {
      throw new BadScenarioException(origin, String.valueOf(e.getMessage()));
    }
  }

  private static Constructor<? extends ControllerDefinition> definition(Class<?> type) throws NoSuchMethodException {
    if (!ControllerDefinition.class.isAssignableFrom(type) || !Modifier.isPublic(type.getModifiers())
        || Stream.of(type.getConstructors()).noneMatch(made -> made.getParameterCount() == 0)) {
      throw new NoSuchMethodException(type.getName() + " must be a public " + ControllerDefinition.class.getName()
          + ", with a public constructor that has no arguments");
    }
    return type.asSubclass(ControllerDefinition.class).getConstructor();
  }

  private static Class<?> reconciler(Application application, String name, List<String> fakes)
      throws ReflectiveOperationException {
    Class<?> type = application.classLoader().loadClass(name);
    String reconciler = "io.javaoperatorsdk.operator.api.reconciler.Reconciler";
    if (!application.classLoader().loadClass(reconciler).isAssignableFrom(type)) {
      throw new NoSuchMethodException(name + " does not implement " + reconciler);
    }
    if (List.of(type.getDeclaredConstructors()).stream().noneMatch(
        made -> Stream.of(made.getParameterTypes()).allMatch(it -> fakes.contains(it.getName())))) {
      throw new NoSuchMethodException(
          name + " has no constructor without arguments, or with only fakes; name a main class instead");
    }
    return type;
  }

  static <T> T find(Origin origin, List<Path> classpath, String name, Lookup<T> lookup) {
    String problem;
    try {
      return lookup.run();
    } catch (ClassNotFoundException e) {
      problem = "class " + e.getMessage() + " is not on the class path" + explain(classpath);
    } catch (NoClassDefFoundError e) {
      problem = "class " + name + " needs " + String.valueOf(e.getMessage()).replace('/', '.')
          + ", which is not on the class path" + explain(classpath);
    } catch (ReflectiveOperationException | LinkageError e) {
      problem = String.valueOf(e.getMessage());
    }
    throw new BadScenarioException(origin, problem);
  }

  private static String explain(List<Path> classpath) {
    if (classpath.isEmpty()) {
      return "; give --classpath, or a classpath in the scenario, with the controller and its libraries";
    }
    List<Path> missing =
        classpath.stream().filter(entry -> !Wildcards.exists(entry))
            .toList();
    return missing.isEmpty()
        ? ""
        : "; these entries do not exist: " + missing + ". With Maven, run: mvn compile dependency:copy-dependencies";
  }

  /** Looks for a class or one of its members. */
  @FunctionalInterface
  interface Lookup<T> {
    T run() throws ReflectiveOperationException;
  }
}
