package dev.kubesim.scenarios;

import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A scenario for one of the fixture controllers.
 *
 * @param controller the keys of its one controller, in YAML's flow style
 * @param spec the rest of its spec, where "manifests/" stands for the samples' folder of that name
 */
record Trial(String controller, String spec) {
  static final String DONE = "eventually: [{matches: {kind: ConfigMap, metadata: {name: done}}}]";

  private static final String CLASSPATH = ", classpath: [test-classes, classes, lib/josdk-5.2.3/*, lib/common/*]";
  private static final Path FILE = Path.of("target", "trial.yaml");

  static Trial main(String fixture, String... args) {
    return new Trial("main: dev.kubesim.fixtures." + fixture + ", args: " + List.of(args), "");
  }

  static Trial reconciler(String fixture) {
    return new Trial("reconcilers: [dev.kubesim.fixtures." + fixture + "]", "");
  }

  static Trial kit(String mutant, String... args) {
    return new Trial("kit: dev.kubesim.mutants." + mutant + ", args: " + List.of(args), "");
  }

  /** Steps with no faults, in a cluster that starts with the Deployment "shop". */
  static Trial steps(String steps) {
    return new Trial("builtin: deployment", "").and("setup: manifests/shop-deployment.yaml\nfaults: []\nsteps:")
        .and(steps.indent(2));
  }

  /** A set-up with the CRD of Greetings, but where their spec may be left out. */
  static String optionalSpec() throws IOException {
    Files.writeString(FILE.resolveSibling("optional-spec-crd.yaml"),
        Files.readString(Path.of("manifests/greeting-crd.yaml")).replaceAll(" +required: \\[spec]\\R", ""));
    return "setup: [optional-spec-crd.yaml]";
  }

  /** Adds keys to the controller. */
  Trial with(String keys) {
    return new Trial(controller + ", " + keys, spec);
  }

  /** Runs another trial's controller too. */
  Trial beside(Trial other) {
    return new Trial(controller + CLASSPATH + "}, {" + other.controller, spec);
  }

  /** Adds lines to the spec. */
  Trial and(String lines) {
    return new Trial(controller, spec + lines.indent(2));
  }

  /** The console's report of a search, which a sweep makes longer. */
  String report(int runs) {
    return Samples.report(Samples.SEARCH.run(scenario(), Samples.runs(runs, 10 * runs)));
  }

  Scenario scenario() {
    try {
      return ScenarioFiles.read(Files.writeString(FILE, """
          apiVersion: kubesim.dev/v1
          kind: Scenario
          metadata: {name: trial}
          spec:
            controllers: [{%s}]
          """.formatted(controller.startsWith("builtin") ? controller : controller + CLASSPATH)
          + spec.replace("manifests/", "../manifests/")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
