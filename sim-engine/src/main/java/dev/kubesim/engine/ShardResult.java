package dev.kubesim.engine;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.search.Job;
import dev.kubesim.engine.internal.search.Tally;
import dev.kubesim.engine.internal.search.Totals;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.Scenario;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/** What one shard found of one scenario, in a form that adds up with the other shards'. */
public final class ShardResult implements Serializable {
  /** What must be the same in every shard. */
  record Settings(int runs, long seed, Search.Strategy strategy,
      Search.AfterFailure afterFailure) implements Serializable {}

  private final Job job;
  private final Settings settings;
  private final Totals totals;

  ShardResult(Job job, Settings settings, Totals totals) {
    this.job = job;
    this.settings = settings;
    this.totals = totals;
  }

  public Scenario scenario() {
    return job.scenario();
  }

  /** The class path that the search was given. */
  public List<Path> classpath() {
    return job.classpath().stream().map(Path::of).toList();
  }

  public ScenarioResult result() {
    return new Tally(scenario(), settings.runs(), totals).ofSearch();
  }

  /** Whether both are of one search. Machines may differ in their paths. */
  boolean belongsWith(ShardResult other) {
    return settings.equals(other.settings) && content().equals(other.content());
  }

  private JsonObject content() {
    JsonObject document = Json.parseObject(job.document()).without("origins");
    return document.withPath(document.object("spec").array("controllers").mapObjects(it -> it.without("classpath")),
        "spec",
        "controllers");
  }

  /** {@code gap} says which shards are missing; empty if none is. */
  static ShardResult sum(List<ShardResult> parts, String gap) {
    Totals all = Totals.sum(parts.stream().map(part -> part.totals).toList());
    if (!gap.isEmpty()) {
      all.incomplete(gap);
    }
    return new ShardResult(parts.getFirst().job, parts.getFirst().settings, all);
  }
}
