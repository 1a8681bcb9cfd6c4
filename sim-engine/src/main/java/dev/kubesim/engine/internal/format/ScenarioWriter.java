package dev.kubesim.engine.internal.format;

import static dev.kubesim.apiserver.json.JsonObject.EMPTY;

import dev.kubesim.apiserver.internal.syntax.GoDuration;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Fake;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.HttpService;
import dev.kubesim.engine.scenario.Lambda;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Replacement;
import dev.kubesim.engine.scenario.ReplicaCount;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes one scenario in the file format, and notes where each part came from. */
final class ScenarioWriter {
  private final Map<String, Origin> origins = new LinkedHashMap<>();

  /** By JSON pointer into what {@link #write} returned. */
  Map<String, Origin> origins() {
    return origins;
  }

  JsonObject write(Scenario scenario) {
    origins.put("", scenario.origin());
    scenario.budgets().forEach(budget -> origins.put("/spec/budgets/" + budget.figure().label(), budget.origin()));
    JsonObject spec = EMPTY.with("setup", manifests("/spec/setup", scenario.setup()))
        .with("controllers",
            list("/spec/controllers", scenario.controllers(), Controller::origin, (_, one) -> controller(one)))
        .with("steps", list("/spec/steps", scenario.steps(), Step::origin, new StepWriter(this::manifests)::write))
        .with("faults", texts(scenario.faults().kinds().stream().map(FaultKind::label)))
        .with("always", list("/spec/always", scenario.always(), Check::origin, (_, one) -> check(one)))
        .with("eventually", list("/spec/eventually", scenario.eventually(), Check::origin, (_, one) -> check(one)))
        .with("ignore", texts(scenario.ignored().stream().sorted().map(BuiltinCheck::label)))
        .withOptional("expectFailing",
            scenario.expectFailing().isEmpty() ? null : texts(scenario.expectFailing().stream()))
        .with("replicaCounts",
            list("/spec/replicaCounts", scenario.replicaCounts(), ReplicaCount::origin,
                (_, one) -> EMPTY.with("kind", one.kind()).with("path", "." + String.join(".", one.path()))))
        .with("fakes", list("/spec/fakes", scenario.fakes(), Fake::origin, (_, one) -> FakeForm.write(one)))
        .withOptional("services", scenario.services().isEmpty()
            ? null
            : list("/spec/services", scenario.services(), HttpService::origin, (_, one) -> ServiceForm.write(one)))
        .withOptional("budgets", scenario.budgets().isEmpty() ? null : BudgetForm.write(scenario.budgets()))
        .with("cluster", ClusterForm.write(scenario.cluster())).with("limits",
            EMPTY.with("settle", GoDuration.format(scenario.limits().settle())).with("chain",
                scenario.limits().chain()));
    return EMPTY.with("apiVersion", ScenarioReader.API_VERSION).with("kind", ScenarioReader.KIND)
        .with("metadata", EMPTY.with("name", scenario.name())).with("spec", spec);
  }

  private <T> JsonArray list(String pointer, List<T> parts, Function<T, Origin> origin,
      BiFunction<String, T, Json> writer) {
    List<Json> items = new ArrayList<>();
    for (T part : parts) {
      String item = pointer + "/" + items.size();
      origins.put(item, origin.apply(part));
      items.add(writer.apply(item, part));
    }
    return new JsonArray(items);
  }

  private JsonArray manifests(String pointer, List<Manifest> manifests) {
    return list(pointer, manifests, Manifest::origin, (_, manifest) -> manifest.object());
  }

  private static JsonObject controller(Controller controller) {
    JsonObject named = EMPTY.with("name", controller.name()).with("replicas", controller.replicas())
        .withOptional("serviceAccount",
            controller.serviceAccount().map(account -> Json.of(account.namespace() + "/" + account.name()))
                .orElse(null));
    JsonObject.Builder keys = JsonObject.builder().putAll(named).putAll(program(controller.program()));
    controller.deployment()
        .ifPresent(it -> keys.put("deployment", it.toString()).put("container", it.container()));
    if (controller.takesArgs() && controller.deployment().filter(Controller.Deployment::givesArgs).isEmpty()) {
      keys.put("args", texts(controller.args().stream()));
    }
    if (controller.isOnJvm()) {
      keys.put("env", EnvForm.write(new Replacement.Environment(controller.env(), controller.envSources())))
          .put("properties", textMap(controller.properties()));
    }
    if (!(controller.program() instanceof Controller.Builtin)) {
      keys.put("classpath", texts(controller.classpath().stream().map(Path::toString)));
    }
    return keys.build();
  }

  static JsonObject program(Controller.Program program) {
    return switch (program) {
      case Controller.Main main -> EMPTY.with("main", main.className());
      case Controller.Jar jar -> EMPTY.with("jar", jar.path().toString());
      case Controller.Reconcilers reconcilers -> EMPTY.with("reconcilers", texts(reconcilers.classNames().stream()));
      case Controller.Factories factories ->
        EMPTY.with("factories", texts(factories.suppliers().stream().map(Lambda::base64)));
      case Controller.Kit kit -> EMPTY.with("kit", kit.className());
      case Controller.Builtin builtin -> EMPTY.with("builtin", builtin.name());
    };
  }

  static JsonObject check(Check check) {
    JsonObject named = check.name().map(name -> EMPTY.with("name", name)).orElse(EMPTY);
    return switch (check) {
      case Check.Matches matches -> named.with("matches", matches.partial());
      case Check.Cel cel ->
        named.with("cel", EMPTY.with("rule", cel.rule()).withOptional("each", cel.each().map(Json::of).orElse(null)));
      case Check.Java java -> named.with("java", java.code().base64());
      case Check.Count count -> {
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put("kind", Json.of(count.kind()));
        fields.put("namespace", Json.of(count.namespace()));
        fields.put("selector", Json.of(count.selector()));
        count.owner().ifPresent(owner -> fields.put("owner", Json.of(owner)));
        count.phase().ifPresent(phase -> fields.put("phase", Json.of(phase)));
        count.atLeast().ifPresent(bound -> fields.put("atLeast", Json.of(bound)));
        count.atMost().ifPresent(bound -> fields.put("atMost", Json.of(bound)));
        yield named.with("count", JsonObject.copyOf(fields));
      }
    };
  }

  private static JsonArray texts(Stream<String> texts) {
    return JsonArray.copyOf(texts.map(Json::of).toList());
  }

  static JsonObject textMap(Map<?, ?> texts) {
    Map<String, Json> fields = new LinkedHashMap<>();
    texts.forEach((key, text) -> fields.put(key.toString(), Json.of(text.toString())));
    return JsonObject.copyOf(fields);
  }
}
