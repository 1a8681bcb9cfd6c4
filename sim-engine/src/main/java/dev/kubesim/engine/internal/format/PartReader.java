package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Budget;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Reads parts of a scenario that come from no file. Each is all at one origin. */
public final class PartReader {
  private static final Source WORKING_FOLDER = new Source.File(Path.of("scenario"));

  private PartReader() {}

  public static Json parse(String yaml, Origin origin) {
    List<Value> documents = new YamlDocuments("the YAML at " + origin, Dialect.SCENARIO).parse(yaml);
    if (documents.size() != 1) {
      throw new BadScenarioException(origin, "this must be one YAML document");
    }
    return documents.getFirst().asJson();
  }

  public static Step step(Json step, Origin origin) {
    Value value = ScenarioDocument.value(step, origin, "a step");
    return value.masking(() -> StepReader.read(value, new ManifestReader(WORKING_FOLDER)));
  }

  public static Check check(Json check, Origin origin) {
    Value value = ScenarioDocument.value(check, origin, "a check");
    return value.masking(() -> CheckReader.read(value));
  }

  public static List<Manifest> manifests(Json manifests, Origin origin) {
    return new ManifestReader(WORKING_FOLDER).read(ScenarioDocument.value(manifests, origin, "a manifest"));
  }

  public static List<Manifest> setup(Json setup, Origin origin) {
    return new ManifestReader(WORKING_FOLDER).readSetup(ScenarioDocument.value(setup, origin, "the set-up"));
  }

  public static List<Controller> controllers(Json controllers, List<Manifest> setup, Origin origin) {
    Value value = ScenarioDocument.value(controllers, origin, "the controllers");
    return value.masking(() -> ControllerReader.read(value, setup, WORKING_FOLDER));
  }

  public static Duration duration(String text, Origin origin) {
    return Durations.read(ScenarioDocument.value(Json.of(text), origin, "this"));
  }

  public static List<Budget> budgets(Json budgets, Origin origin) {
    return BudgetForm.read(ScenarioDocument.value(budgets, origin, "the budgets"));
  }
}
