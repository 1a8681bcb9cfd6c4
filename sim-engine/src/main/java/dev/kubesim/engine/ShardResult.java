package dev.kubesim.engine;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.secret.Restoration;
import dev.kubesim.engine.internal.text.PathText;
import dev.kubesim.engine.internal.worker.SecretGuard;
import dev.kubesim.engine.internal.worker.Tally;
import dev.kubesim.engine.internal.worker.Totals;
import dev.kubesim.engine.result.SavedScenario;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one shard found of one scenario, in a form that adds up with the other shards' and holds no secret value. */
public final class ShardResult implements Serializable {
  /** What must be the same in every shard. */
  record Settings(int runs, long seed, Search.Strategy strategy,
      Search.AfterFailure afterFailure) implements Serializable {}

  /** What was searched, and what is wrong with its class path. */
  private record Subject(SavedScenario scenario, String source, List<String> classpath, List<String> warnings)
      implements
        Serializable {}

  /** What only the JVM that made the search has. */
  private record Original(Scenario scenario, ScenarioResult result) {}

  private final Subject subject;
  private final Settings settings;
  private final Totals totals;
  private final transient @Nullable Original original;

  ShardResult(Scenario scenario, SecretGuard guard, Search.Options options, List<String> warnings, Totals totals) {
    this(new Subject(guard.saved(), scenario.origin().file(), options.classpath().stream().map(Path::toString).toList(),
        warnings), new Settings(options.runs(), options.seed(), options.strategy(), options.afterFailure()), totals,
        new Original(scenario,
            guard.masking(() -> new Tally(scenario, options.runs(), totals).ofSearch().withWarnings(warnings))));
  }

  private ShardResult(Subject subject, Settings settings, Totals totals) {
    this(subject, settings, totals, null);
  }

  private ShardResult(Subject subject, Settings settings, Totals totals, @Nullable Original original) {
    this.subject = subject;
    this.settings = settings;
    this.totals = totals;
    this.original = original;
  }

  /** Once this has been through a file, it has stand-ins for its secret values. */
  public Scenario scenario() {
    return original == null
        ? ScenarioFiles.fromDocument(Restoration.withStandIns(subject.scenario()), subject.source())
        : original.scenario();
  }

  /** The class path that the search was given. */
  public List<Path> classpath() {
    return subject.classpath().stream().map(PathText::parse).toList();
  }

  /** What the seed of each run was derived from. */
  public long seed() {
    return settings.seed();
  }

  public Search.Strategy strategy() {
    return settings.strategy();
  }

  public ScenarioResult result() {
    return Optional.ofNullable(original).map(Original::result)
        .orElseGet(() -> new Tally(scenario(), settings.runs(), totals).ofSearch().withWarnings(subject.warnings()));
  }

  /** Whether both are of one search. Machines may differ in their paths. */
  boolean belongsWith(ShardResult other) {
    return settings.equals(other.settings) && Restoration.areAlike(content(), other.content());
  }

  private Json content() {
    return withoutPaths(Json.parseObject(subject.scenario().document()).without("origins"));
  }

  private static Json withoutPaths(Json json) {
    return switch (json) {
      case JsonObject object -> object.without("classpath").without("jar").map((_, field) -> withoutPaths(field));
      case JsonArray list -> list.map(ShardResult::withoutPaths);
      default -> json;
    };
  }

  /** {@code gap} says which shards are missing; empty if none is. */
  static ShardResult sum(List<ShardResult> parts, String gap) {
    Totals all = Totals.sum(parts.stream().map(part -> part.totals).toList());
    if (!gap.isEmpty()) {
      all.incomplete(gap);
    }
    Subject first = parts.getFirst().subject;
    List<String> warnings = parts.stream().flatMap(part -> part.subject.warnings().stream()).distinct().toList();
    return new ShardResult(new Subject(first.scenario(), first.source(), first.classpath(), warnings),
        parts.getFirst().settings, all);
  }
}
