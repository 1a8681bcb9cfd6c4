/**
 * Scenarios as JUnit 5 tests. They run in worker JVMs, so the tests' own JVM needs only to be a JDK 25.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; scenarios() {
 *   return ScenarioTests.in(Path.of("src/test/scenarios"), Search.Options.of(200));
 * }
 * </pre>
 */
@NullMarked
package dev.kubesim.junit;

import org.jspecify.annotations.NullMarked;
