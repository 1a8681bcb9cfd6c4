/**
 * Runs scenarios and judges them.
 *
 * <pre>{@code
 * try (Search search = new Search(Search.Options.of(200))) {
 *   ScenarioResult result = search.run(ScenarioFiles.read(Path.of("scale-up.yaml")));
 * }
 * }</pre>
 *
 * {@link dev.kubesim.engine.Search} forks worker JVMs and needs no set-up.
 */
@NullMarked
package dev.kubesim.engine;

import org.jspecify.annotations.NullMarked;
