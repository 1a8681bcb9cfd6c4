package dev.kubesim.reports;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import java.util.List;

/** What {@code --json} prints. Every field is always there, and null where it has no value. */
public final class JsonReport {
  private JsonReport() {}

  public static String of(List<Finding> findings) {
    return JsonObject.EMPTY.with("scenarios", JsonArray.copyOf(findings.stream().map(JsonReport::entry).toList()))
        .toString();
  }

  private static JsonObject entry(Finding finding) {
    ScenarioResult result = finding.result();
    String verdict = switch (result.verdict()) {
      case Verdict.Held _ -> "held";
      case Verdict.Violated _ -> "violated";
      case Verdict.Inconclusive _ -> "inconclusive";
    };
    return JsonObject.EMPTY.with("name", result.name()).with("verdict", verdict).with("runs", result.runs())
        .with("check", orNull(result.verdict() instanceof Verdict.Violated(var failure) ? failure.check() : ""))
        .with("replayFile", orNull(finding.replayFile().map(file -> file.toAbsolutePath().toString()).orElse("")))
        .with("traceDigest", orNull(result.traceDigest()));
  }

  private static Json orNull(String text) {
    return text.isEmpty() ? Json.Null.INSTANCE : Json.of(text);
  }
}
