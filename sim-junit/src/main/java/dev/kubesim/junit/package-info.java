/**
 * Simulations as JUnit 5 or 6 tests.
 *
 * <pre>{@code
 * @SimTest(seeds = 200)
 * void neverOvershoots(Simulation sim) {
 *   sim.controller(WebAppReconciler::new).setup("webapp-crd.yaml").apply("shop.yaml")
 *       .always(ownedPods("shop").atMost(5)).eventually(ownedPods("shop").exactly(5)).run();
 * }
 * }</pre>
 */
@NullMarked
package dev.kubesim.junit;

import org.jspecify.annotations.NullMarked;
