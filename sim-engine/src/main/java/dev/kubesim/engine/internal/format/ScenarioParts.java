package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.engine.scenario.Budget;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.List;

/** Reads parts of a scenario as a file has them, for code that builds one. Paths are relative to the working folder. */
public final class ScenarioParts {
  private ScenarioParts() {}

  /** One value, written in YAML or JSON. */
  public static Json parse(String yaml, Origin origin) {
    return PartReader.parse(yaml, origin);
  }

  public static Step step(Json step, Origin origin) {
    return PartReader.step(step, origin);
  }

  public static Check check(Json check, Origin origin) {
    return PartReader.check(check, origin);
  }

  /** Takes a path, an object, or a list of those. */
  public static List<Manifest> manifests(Json manifests, Origin origin) {
    return PartReader.manifests(manifests, origin);
  }

  /** As {@link #manifests}, where an entry may also be {@code {manifests: ..., namespace: ...}}. */
  public static List<Manifest> setup(Json setup, Origin origin) {
    return PartReader.setup(setup, origin);
  }

  public static List<Controller> controllers(JsonArray controllers, Origin origin) {
    return controllers(controllers, List.of(), origin);
  }

  /** Controllers whose {@code deployment} may name a Deployment in {@code setup}. */
  public static List<Controller> controllers(JsonArray controllers, List<Manifest> setup, Origin origin) {
    return PartReader.controllers(controllers, setup, origin);
  }

  /** Such as {@code 1m30s}. */
  public static Duration duration(String text, Origin origin) {
    return PartReader.duration(text, origin);
  }

  public static List<Budget> budgets(Json budgets, Origin origin) {
    return PartReader.budgets(budgets, origin);
  }
}
