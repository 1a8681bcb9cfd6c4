/**
 * What to simulate, as immutable data: controllers, steps, faults and checks.
 *
 * <pre>{@code
 * Scenario scenario = ScenarioFiles.read(Path.of("scale-up.yaml"));
 * }</pre>
 */
@NullMarked
package dev.kubesim.engine.scenario;

import org.jspecify.annotations.NullMarked;
