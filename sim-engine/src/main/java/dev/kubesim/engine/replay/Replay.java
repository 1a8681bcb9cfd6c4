package dev.kubesim.engine.replay;

import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.SavedScenario;
import dev.kubesim.engine.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What it takes to run a failure again, and to know that it is the same one.
 *
 * @param classpath the one that the search was given; empty if it used the scenario's own
 * @param standInsFor present if {@code scenario} has made-up values in place of those that the file withholds
 */
public record Replay(Scenario scenario, List<Path> classpath, Plan plan, String check, String traceDigest,
    Optional<SavedScenario> standInsFor) {}
