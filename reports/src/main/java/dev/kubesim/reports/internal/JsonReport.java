package dev.kubesim.reports.internal;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.result.Explored;
import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.ScenarioResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What {@code --json} prints. A field with no value is null, but for {@code otherFailures}, which is left out.
 * Only an exploration has {@code findings}. */
public final class JsonReport {
  private JsonReport() {}

  public static String of(List<Finding> findings) {
    return JsonObject.EMPTY.with("scenarios", JsonArray.copyOf(findings.stream().map(JsonReport::entry).toList()))
        .toString();
  }

  private static JsonObject entry(Finding finding) {
    ScenarioResult result = finding.result();
    List<JsonObject> failures = result.failures().stream().map(FailureGroup::failure)
        .map(failure -> JsonObject.EMPTY.with("check", failure.check()).with("replayFile",
            orNull(finding.replayFile(failure).map(file -> file.toAbsolutePath().toString()).orElse(""))))
        .toList();
    JsonObject none = JsonObject.EMPTY.with("check", Json.Null.INSTANCE).with("replayFile", Json.Null.INSTANCE);
    return JsonObject.builder().put("name", result.name()).put("verdict", finding.verdict())
        .put("runs", Json.of(result.runs()))
        .putAll(failures.isEmpty() ? none : failures.getFirst()).put("traceDigest", orNull(result.traceDigest()))
        .build()
        .withOptional("otherFailures",
            failures.size() > 1 ? JsonArray.copyOf(failures.subList(1, failures.size())) : null)
        .withOptional("findings", result.coverage().explored().isExploration() ? findings(result, failures) : null);
  }

  private static JsonArray findings(ScenarioResult result, List<JsonObject> failures) {
    List<JsonObject> findings = new ArrayList<>();
    for (int i = 0; i < failures.size(); i++) {
      Optional<Explored.Needs> needs = result.coverage().explored().needsOf(result.failures().get(i).failure());
      findings.add(failures.get(i).with("needs", JsonArray.ofTexts(needs.map(Explored.Needs::names).orElse(List.of())))
          .with("name", orNull(needs.map(Explored.Needs::name).orElse(""))));
    }
    return JsonArray.copyOf(findings);
  }

  static Json orNull(String text) {
    return text.isEmpty() ? Json.Null.INSTANCE : Json.of(text);
  }
}
