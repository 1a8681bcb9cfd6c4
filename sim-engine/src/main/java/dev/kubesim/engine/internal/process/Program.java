package dev.kubesim.engine.internal.process;

import dev.kubesim.agent.Application;
import dev.kubesim.controllers.BuiltinControllers;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A scenario's controller, with its code found and checked. */
public sealed interface Program {
  Controller controller();

  /** A main method. */
  record Java(Controller controller, Application application, String mainClass, List<String> args) implements Program {}

  /** One of kubesim's own controllers. */
  record Builtin(Controller controller, String name) implements Program {}

  /** Finds a controller's code, on {@code classpath} if that is not empty, and otherwise on its own. */
  static Program of(Controller controller, List<Path> classpath) {
    List<Path> entries = classpath.isEmpty() ? controller.classpath() : classpath;
    return switch (controller.program()) {
      case Controller.Builtin(String name) -> {
        if (!BuiltinControllers.names().contains(name)) {
          throw new BadScenarioException(controller.origin(), "there is no built-in controller \"" + name
              + "\"; there are " + String.join(", ", BuiltinControllers.names()));
        }
        yield new Builtin(controller, name);
      }
      case Controller.Main(String name) -> {
        Application application = Applications.of(entries, controller.origin());
        check(controller, entries, name, () -> application.findMain(name));
        yield new Java(controller, application, name, controller.args());
      }
      case Controller.Reconcilers(List<String> names) -> {
        Application application = Applications.of(entries, controller.origin());
        names.forEach(name -> check(controller, entries, name, () -> checkReconciler(application, name)));
        yield new Java(controller, application, KnownLibraries.GUEST + "ReconcilerHost", names);
      }
    };
  }

  private static void checkReconciler(Application application, String name) throws ReflectiveOperationException {
    Class<?> type = application.classLoader().loadClass(name);
    String reconciler = "io.javaoperatorsdk.operator.api.reconciler.Reconciler";
    if (!application.classLoader().loadClass(reconciler).isAssignableFrom(type)) {
      throw new NoSuchMethodException(name + " does not implement " + reconciler);
    }
    if (List.of(type.getDeclaredConstructors()).stream().noneMatch(made -> made.getParameterCount() == 0)) {
      throw new NoSuchMethodException(name + " has no constructor without arguments; name a main class instead");
    }
  }

  private static void check(Controller controller, List<Path> classpath, String name, Lookup lookup) {
    String problem;
    try {
      lookup.run();
      return;
    } catch (ClassNotFoundException e) {
      problem = "class " + e.getMessage() + " is not on the class path" + explain(classpath);
    } catch (NoClassDefFoundError e) {
      problem = "class " + name + " needs " + String.valueOf(e.getMessage()).replace('/', '.')
          + ", which is not on the class path" + explain(classpath);
    } catch (ReflectiveOperationException | LinkageError e) {
      problem = String.valueOf(e.getMessage());
    }
    throw new BadScenarioException(controller.origin(), problem);
  }

  private static String explain(List<Path> classpath) {
    if (classpath.isEmpty()) {
      return "; give --classpath, or a classpath in the scenario, with the controller and its libraries";
    }
    List<Path> missing =
        classpath.stream().filter(entry -> !Files.exists(entry.endsWith("*") ? entry.resolveSibling("") : entry))
            .toList();
    return missing.isEmpty() ? "" : "; these entries do not exist: " + missing;
  }

  /** Looks for a class or one of its members. */
  @FunctionalInterface
  interface Lookup {
    void run() throws ReflectiveOperationException;
  }
}
