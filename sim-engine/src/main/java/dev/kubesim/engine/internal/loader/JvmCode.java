package dev.kubesim.engine.internal.loader;

import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Patch;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.process.Models;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Fake;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All of a scenario's code, found and checked. Fakes and Java checks share the first controller's class path. */
public final class JvmCode {
  /** A fake, with its classes. */
  public record FakeClass(String name, Class<?> type, Constructor<?> constructor) {}

  private final List<Program> programs;
  private final Supplier<Application> application;
  private final List<FakeClass> fakes = new ArrayList<>();
  private final List<ServiceClass> services;
  private final Map<Integer, Program> replacements = new HashMap<>();
  private final Map<String, Constructor<? extends ToolProvider>> podHandlers = new HashMap<>();
  private @Nullable Models models;

  /** Uses {@code classpath} if that is not empty, and otherwise each controller's own. */
  public JvmCode(Scenario scenario, List<Path> classpath) {
    programs =
        scenario.controllers().stream().map(controller -> Programs.of(controller, classpath, scenario.fakes()))
            .toList();
    List<Path> entries = Stream.concat(Stream.of(classpath), scenario.controllers().stream().map(Controller::classpath))
        .filter(given -> !given.isEmpty()).findFirst().orElse(List.of());
    Controller first = scenario.controllers().stream().filter(Controller::isOnJvm).findFirst().orElse(null);
    application = first != null && first.program() instanceof Controller.Jar(Path file)
        ? () -> Applications.of(ExecutableJar.read(file, first), entries, scenario.fakes(), scenario.origin())
        : () -> Applications.of(entries, scenario.fakes(), scenario.origin());
    scenario.fakes()
        .forEach(fake -> fakes.add(Programs.find(fake.origin(), entries, fake.className(), () -> load(fake))));
    services = ServiceClass.findAll(scenario.services(), entries, application);
    findReplacements(scenario, classpath);
    // A Java test has assert statements on, as under Surefire. Otherwise they are off, as in production.
    boolean isJavaTest = scenario.checks().anyMatch(Check.Java.class::isInstance)
        || scenario.controllers().stream().anyMatch(it -> it.program() instanceof Controller.Factories);
    for (Program program : programs) {
      if (program instanceof JavaProgram java) {
        java.application().classLoader().setDefaultAssertionStatus(isJavaTest);
      }
    }
    scenario.cluster().pods().stream().flatMap(rule -> rule.answers().handler().stream())
        .forEach(name -> podHandlers.put(name, Programs.find(scenario.origin(), entries, name,
            () -> podHandlerConstructor(application().classLoader().loadClass(name)))));
    scenario.checks().forEach(check -> {
      if (check instanceof Check.Java java) {
        Programs.requireOpens(java.code(), Consumer.class, application(), java.origin());
      }
    });
  }

  /** Each step builds on those before it. A class path that a step gives wins over the command line's. */
  private void findReplacements(Scenario scenario, List<Path> classpath) {
    Map<String, Controller> latest = new HashMap<>();
    Set<String> moved = new HashSet<>();
    for (int i = 0; i < scenario.steps().size(); i++) {
      if (scenario.steps().get(i) instanceof Step.ReplaceController step) {
        Controller first = step.target(scenario.controllers());
        Controller next = step.replacement().appliedTo(latest.getOrDefault(first.name(), first), step.origin());
        if (step.replacement().args().isPresent() && !next.takesArgs()) {
          throw new BadScenarioException(step.origin(), "\"args\" has no effect with \"reconcilers\"");
        }
        latest.put(first.name(), next);
        step.replacement().classpath().ifPresent(_ -> moved.add(first.name()));
        replacements.put(i, Programs.of(next, moved.contains(first.name()) ? List.of() : classpath, scenario.fakes()));
      }
    }
  }

  /** What the {@code replaceController} at this index of the scenario's steps rolls out. */
  public Program replacementAt(int step) {
    return Objects.requireNonNull(replacements.get(step));
  }

  public Constructor<? extends ToolProvider> podHandler(String name) {
    return Objects.requireNonNull(podHandlers.get(name));
  }

  /** What makes each method that a fake replaces give that fake. */
  static List<Patch.Substitute> patches(Fake fake) {
    return fake.replaces().stream().map(method -> method.split("#", -1))
        .map(parts -> new Patch.Substitute(parts[0], parts[1], KnownLibraries.GUEST + "FakeHooks#fake")).toList();
  }

  private FakeClass load(Fake fake) throws ReflectiveOperationException {
    ClassLoader loader = application().classLoader();
    Class<?> type = loader.loadClass(fake.type());
    Class<?> implementation = loader.loadClass(fake.className());
    if (!type.isInterface() || !type.isAssignableFrom(implementation)
        || Stream.of(implementation.getDeclaredConstructors()).noneMatch(made -> made.getParameterCount() == 0)) {
      throw new NoSuchMethodException(fake.type() + " must be an interface, and " + fake.className()
          + " must implement it and have a constructor without arguments");
    }
    for (Patch.Substitute replaced : patches(fake)) {
      List<Method> methods = Stream.of(loader.loadClass(replaced.className()).getDeclaredMethods())
          .filter(method -> method.getName().equals(replaced.method())).toList();
      if (methods.isEmpty() || methods.stream().anyMatch(method -> method.getReturnType() != type)) {
        throw new NoSuchMethodException(
            replaced.className() + "#" + replaced.method() + " must be a method that returns " + fake.type());
      }
    }
    Constructor<?> constructor = implementation.getDeclaredConstructor();
    constructor.setAccessible(true);
    return new FakeClass(fake.name(), type, constructor);
  }

  public List<Program> programs() {
    return programs;
  }

  /** The lines of the controllers' own classes, by source file. */
  public SortedMap<String, BitSet> ownLines() {
    SortedMap<String, BitSet> lines = new TreeMap<>();
    for (Program program : programs) {
      if (program instanceof JavaProgram java) {
        java.ownCode().lines().forEach((file, own) -> lines.computeIfAbsent(file, _ -> new BitSet()).or(own));
      }
    }
    return lines;
  }

  public List<FakeClass> fakes() {
    return fakes;
  }

  public List<ServiceClass> services() {
    return services;
  }

  public Application application() {
    return application.get();
  }

  public Models models() {
    if (models == null) {
      try {
        models = (Models) application().classLoader().loadClass(KnownLibraries.GUEST + "Fabric8Models").getConstructor()
            .newInstance();
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("a check in Java needs fabric8 on the class path", e);
      }
    }
    return models;
  }

  /** The constructor to use: one that takes the Pod's namespace and name, or else one that takes nothing. */
  private static Constructor<? extends ToolProvider> podHandlerConstructor(Class<?> type) throws NoSuchMethodException {
    if (ToolProvider.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
      for (List<Class<?>> parameters : List.of(List.<Class<?>>of(String.class, String.class), List.<Class<?>>of())) {
        if (Stream.of(type.getDeclaredConstructors())
            .anyMatch(it -> parameters.equals(List.of(it.getParameterTypes())))) {
          Constructor<? extends ToolProvider> found =
              type.asSubclass(ToolProvider.class).getDeclaredConstructor(parameters.toArray(Class<?>[]::new));
          found.setAccessible(true);
          return found;
        }
      }
    }
    throw new NoSuchMethodException(type.getName() + " must implement " + ToolProvider.class.getName()
        + ", and have a constructor that takes nothing, or a Pod's namespace and name");
  }
}
