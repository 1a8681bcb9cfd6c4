package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.fault.Opening;
import dev.kubesim.engine.result.RunResult;
import java.util.List;
import java.util.Set;

/**
 * One plan's result, with what a search learns from it.
 *
 * @param group the same for failures that are alike; empty unless it is a violation
 * @param behaviours fingerprints of what the controllers did
 */
public record Attempt(RunResult result, String group, List<Opening> openings, Set<Integer> behaviours) {}
