package dev.kubesim.reports.internal;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.Health;
import dev.kubesim.engine.result.Observations;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The document {@code results.json}. Within one {@code apiVersion}, fields are only ever added. */
final class ResultsJson {
  private static final double NANOS_IN_A_SECOND = 1e9;

  private ResultsJson() {}

  static JsonObject of(Report report) {
    return JsonObject.EMPTY.with("apiVersion", "kubesim.dev/v1").with("kind", "Results")
        .with("scenarios", array(report.findings(), ResultsJson::scenario))
        .with("errors", JsonArray.ofTexts(report.errors()));
  }

  static <T> JsonArray array(Collection<T> items, Function<T, Json> form) {
    return new JsonArray(items.stream().map(form).toList());
  }

  static Json seconds(Duration time) {
    return new Json.Real((double) time.toNanos() / NANOS_IN_A_SECOND);
  }

  private static JsonObject scenario(Finding finding) {
    ScenarioResult result = finding.result();
    Observations coverage = result.coverage();
    Json inconclusive = result.verdict() instanceof Verdict.Inconclusive(String reason, String details)
        ? JsonObject.EMPTY.with("reason", reason).with("details", details)
        : Json.Null.INSTANCE;
    return JsonObject.EMPTY.with("name", result.name()).with("verdict", finding.verdict()).with("runs", result.runs())
        .with("runsMade", result.searchCoverage().runs()).with("runsCounted", result.searchCoverage().counted())
        .with("wallSeconds", seconds(result.wallTime()))
        .with("traceDigest", JsonReport.orNull(result.traceDigest())).with("inconclusive", inconclusive)
        .with("failures", array(result.failures(), group -> failure(finding, group)))
        .with("faultsFired", array(coverage.fired(), kind -> Json.of(kind.label())))
        .with("checksJudged", array(coverage.judged(), Json::of))
        .with("checksNotApplicable", array(result.notApplicable(), Json::of))
        .with("advice", array(coverage.advice(), Json::of)).with("warnings", array(result.warnings(), Json::of))
        .with("health", health(coverage.health()));
  }

  private static JsonObject failure(Finding finding, FailureGroup group) {
    Failure failure = group.failure();
    Optional<Failure.Hint> hint = Optional.ofNullable(failure.hint());
    return JsonObject.EMPTY.with("check", failure.check()).with("expected", failure.expected())
        .with("found", failure.found())
        .with("details", JsonReport.orNull(failure.details()))
        .with("likelyCause", JsonReport.orNull(hint.map(Failure.Hint::likelyCause).orElse("")))
        .with("usualFix", JsonReport.orNull(hint.map(Failure.Hint::usualFix).orElse("")))
        .with("seed", Text.seed(group.seed())).with("run", group.run()).with("count", group.count())
        .with("traceDigest", failure.traceDigest())
        .with("replayFile", JsonReport.orNull(finding.replayFile(failure).map(Path::toString).orElse("")))
        .with("steps", array(failure.story(), line -> JsonObject.EMPTY.with("seconds", seconds(line.time()))
            .with("who", line.who()).with("what", line.what()).with("note", line.note())));
  }

  private static JsonObject health(Health health) {
    JsonObject.Builder figures = JsonObject.builder();
    health.figures().forEach((figure, amount) -> figures.put(figure.label(), amount(health, amount, figure.isTime())));
    return JsonObject.EMPTY.with("figures", figures.build())
        .with("requests", array(health.requests().entrySet(), entry -> JsonObject.builder()
            .put("controller", entry.getKey().controller()).put("verb", entry.getKey().verb())
            .put("group", entry.getKey().group()).put("resource", entry.getKey().resource())
            .putAll(amount(health, entry.getValue(), false)).build()))
        .with("rbac", rules(health));
  }

  private static JsonObject amount(Health health, Health.Amount amount, boolean isTime) {
    return JsonObject.EMPTY.with("mean", new Json.Real(health.mean(amount) / (isTime ? NANOS_IN_A_SECOND : 1))).with(
        "most",
        isTime ? seconds(Duration.ofNanos(amount.most())) : Json.of(amount.most()));
  }

  /** For each controller, the rules of a Role. */
  private static JsonObject rules(Health health) {
    Map<List<String>, List<String>> verbs = new LinkedHashMap<>();
    health.permissions().forEach(access -> verbs
        .computeIfAbsent(List.of(access.controller(), access.group(), access.resource()), _ -> new ArrayList<>())
        .add(access.verb()));
    JsonObject rules = JsonObject.EMPTY;
    for (Map.Entry<List<String>, List<String>> rule : verbs.entrySet()) {
      String controller = rule.getKey().getFirst();
      rules = rules.with(controller, rules.array(controller)
          .plus(JsonObject.EMPTY.with("apiGroups", JsonArray.ofTexts(rule.getKey().subList(1, 2)))
              .with("resources", JsonArray.ofTexts(rule.getKey().subList(2, 3)))
              .with("verbs", JsonArray.ofTexts(rule.getValue()))));
    }
    return rules;
  }
}
