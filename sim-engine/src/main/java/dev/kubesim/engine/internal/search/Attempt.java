package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.result.RunResult;
import java.util.Set;

/**
 * One plan's result, with what a search learns from it.
 *
 * @param group the same for failures that are alike; empty unless it is a violation
 * @param secrets values that the run made Secrets of, and that stand elsewhere in the scenario
 */
public record Attempt(RunResult result, String group, Course course,
    Set<String> secrets, Executed executed) {}
