package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Cluster;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Limits;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.ReplicaCount;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a whole scenario. */
public final class ScenarioReader {
  static final String API_VERSION = "kubesim.dev/v1";
  static final String KIND = "Scenario";
  /** Replay files are named after their scenario. */
  private static final Pattern NAME = Pattern.compile("[^/\\\\\\p{Cc}]{1,100}");
  private static final Pattern FIELD = Pattern.compile("[^\\s\\[\\]{}$*]+");

  private ScenarioReader() {}

  public static Scenario read(Path file) {
    Value root = root(file);
    Value name = metadata(root).require("name");
    if (!NAME.matcher(name.asText()).matches()) {
      throw name.mustBe("at most 100 characters, with no slash or control character");
    }
    return read(root, new Source.File(file), new Origin(file.toString(), 0));
  }

  public static Optional<String> annotation(Path file, String key) {
    return Optional.ofNullable(ControllerReader.textMap(metadata(root(file)), "annotations").get(key));
  }

  private static Value root(Path file) {
    List<Value> documents = Documents.read(file, Dialect.SCENARIO);
    if (documents.isEmpty()) {
      throw Documents.error(file, "the file holds no scenario");
    }
    if (documents.size() > 1) {
      throw documents.get(1).error("a scenario file holds one document, and a second starts here");
    }
    return documents.getFirst();
  }

  private static Value metadata(Value root) {
    // The wrong sort of file is best told by its kind, not by its first strange key.
    root.asMapping().find("kind").filter(kind -> !kind.asText().equals(KIND)).ifPresent(kind -> {
      throw kind.mustBe(Wording.quote(KIND));
    });
    root.withOnly(Grammar.SCENARIO).require("kind");
    if (!root.require("apiVersion").asText().equals(API_VERSION)) {
      throw root.require("apiVersion").mustBe(Wording.quote(API_VERSION));
    }
    Value metadata = root.require("metadata").withOnly(Grammar.METADATA);
    ControllerReader.textMap(metadata, "labels");
    ControllerReader.textMap(metadata, "annotations");
    return metadata;
  }

  static Scenario read(Value root, Source source, Origin origin) {
    return root.masking(() -> scenario(root, source, origin));
  }

  private static Scenario scenario(Value root, Source source, Origin origin) {
    String name = metadata(root).require("name").asText();
    Value spec = root.require("spec").withOnly(Grammar.SPEC);
    ManifestReader manifests = new ManifestReader(source);
    List<Manifest> setup = spec.find("setup").map(manifests::readSetup).orElse(List.of());
    Scenario scenario = new Scenario(name, origin, setup,
        ControllerReader.read(spec.require("controllers"), setup, source),
        spec.list("steps").stream().map(step -> StepReader.read(step, manifests)).toList(),
        spec.find("faults").map(list -> new Faults(faultKinds(list), true)).orElse(Faults.DEFAULT_MIX),
        spec.list("always").stream().map(CheckReader::read).toList(),
        spec.list("eventually").stream().map(CheckReader::read).toList(), ignored(spec),
        spec.list("expectFailing").stream().map(entry -> Names.oneOrTwo(entry, "KIND or KIND/NAME")).toList(),
        spec.list("replicaCounts").stream().map(ScenarioReader::replicaCount).toList(),
        spec.find("cluster").map(ClusterForm::read).orElse(Cluster.DEFAULT),
        spec.find("limits").map(ScenarioReader::limits).orElse(Limits.DEFAULT), FakeForm.read(spec.list("fakes")),
        spec.find("budgets").map(BudgetForm::read).orElse(List.of()),
        ServiceForm.read(spec.list("services"), source));
    scenario.steps().forEach(step -> requireKnownCheck(step, scenario.always()));
    DeploymentForm.requireRunnable(scenario);
    for (Step step : scenario.steps()) {
      if (step instanceof Step.ReplaceController replace) {
        replace.target(scenario.controllers());
      }
    }
    return scenario;
  }

  private static void requireKnownCheck(Step step, List<Check> always) {
    List<String> names = always.stream().flatMap(check -> check.name().stream()).toList();
    String name = switch (step) {
      case Step.Enable enable -> enable.check();
      case Step.Disable disable -> disable.check();
      default -> null;
    };
    if (name != null && !names.contains(name)) {
      throw new BadScenarioException(step.origin(), names.isEmpty()
          ? "no \"always\" check has a name, so none is " + Wording.quote(name)
          : Wording.unknown("\"always\" check", name, names));
    }
  }

  private static List<FaultKind> faultKinds(Value list) {
    Map<String, List<FaultKind>> byName = new LinkedHashMap<>();
    Stream.of(FaultKind.values()).forEach(kind -> byName.put(kind.label(), List.of(kind)));
    byName.put("standard", Faults.STANDARD.kinds());
    return list.asList().stream()
        .map(name -> Names.choice(name, "fault", byName.keySet().toArray(String[]::new), it -> it))
        .flatMap(name -> Objects.requireNonNull(byName.get(name)).stream()).toList();
  }

  private static Set<BuiltinCheck> ignored(Value spec) {
    Set<BuiltinCheck> ignored = EnumSet.noneOf(BuiltinCheck.class);
    for (Value name : spec.list("ignore")) {
      ignored.add(Names.choice(name, "built-in check", BuiltinCheck.values(), BuiltinCheck::label));
    }
    return Collections.unmodifiableSet(ignored);
  }

  private static ReplicaCount replicaCount(Value entry) {
    Value path = entry.withOnly(Grammar.REPLICA_COUNT).require("path");
    List<String> fields = List.of(path.asText().replaceFirst("^\\.", "").split("\\.", -1));
    if (!fields.stream().allMatch(FIELD.asMatchPredicate())) {
      throw path.mustBe("field names joined by dots, such as .spec.size");
    }
    return new ReplicaCount(entry.require("kind").asText(), fields, entry.origin());
  }

  private static Limits limits(Value limits) {
    limits.withOnly(Grammar.LIMITS);
    Duration settle = limits.find("settle").map(Durations::read).orElse(Limits.DEFAULT.settle());
    if (settle.isZero()) {
      throw limits.require("settle").mustBe("longer than zero");
    }
    return new Limits(settle,
        limits.find("chain").map(chain -> chain.asInt(1, Integer.MAX_VALUE)).orElse(Limits.DEFAULT.chain()));
  }
}
