/**
 * Runs scenarios and judges them.
 *
 * <pre>{@code
 * try (Search search = new Search(Search.Options.of(200))) {
 *   ScenarioResult result = search.run(ScenarioFiles.read(Path.of("scale-up.yaml")));
 * }
 * }</pre>
 *
 * {@link dev.kubesim.engine.Search} forks worker JVMs and needs no set-up. {@link dev.kubesim.engine.Simulator} runs in
 * this JVM, which must have been started with the agent.
 */
@NullMarked
package dev.kubesim.engine;

import org.jspecify.annotations.NullMarked;
