package dev.kubesim.cli;

import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The classes that a scenario names, and for which it gives no class path of their own. */
record NamedClasses(List<String> names, boolean hasLambdas) {
  static NamedClasses in(Scenario scenario) {
    List<Controller.Program> programs = new ArrayList<>();
    scenario.controllers().forEach(controller -> programs.add(controller.program()));
    for (Step step : scenario.steps()) {
      if (step instanceof Step.ReplaceController replace && replace.replacement().classpath().isEmpty()) {
        replace.replacement().program().ifPresent(programs::add);
      }
    }
    List<String> names = new ArrayList<>();
    boolean hasLambdas = scenario.checks().anyMatch(Check.Java.class::isInstance);
    for (Controller.Program program : programs) {
      switch (program) {
        case Controller.Main main -> names.add(main.className());
        case Controller.Kit kit -> names.add(kit.className());
        case Controller.Reconcilers reconcilers -> names.addAll(reconcilers.classNames());
        case Controller.Factories _ -> hasLambdas = true;
        case Controller.Jar _,Controller.Builtin _ -> {
          // They bring their own code.
        }
      }
    }
    scenario.fakes().forEach(fake -> names.add(fake.className()));
    scenario.services().stream().filter(service -> service.classpath().isEmpty())
        .forEach(service -> names.add(service.className()));
    scenario.cluster().pods().forEach(rule -> rule.answers().handler().ifPresent(names::add));
    return new NamedClasses(names, hasLambdas);
  }

  boolean isEmpty() {
    return names.isEmpty() && !hasLambdas;
  }

  /** Lambdas are a test's, and so are never on the class path of the operator alone. */
  boolean areAllOn(List<Path> classpath) throws IOException {
    try (URLClassLoader loader = OperatorScan.loaderOf(classpath)) {
      return !hasLambdas
          && names.stream().allMatch(name -> loader.findResource(name.replace('.', '/') + ".class") != null);
    }
  }
}
