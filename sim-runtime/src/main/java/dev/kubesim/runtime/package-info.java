/**
 * Time, order and randomness for a simulation. Nothing here knows of Kubernetes.
 *
 * <pre>{@code
 * EventLoop loop = new EventLoop();
 * Choices latency = Choices.of(42).stream("latency");
 * loop.schedule(latency.between(Duration.ofMillis(1), Duration.ofMillis(5)), () -> reply(request));
 * loop.runFor(Duration.ofMinutes(1)); // takes no wall time
 * }</pre>
 */
@NullMarked
package dev.kubesim.runtime;

import org.jspecify.annotations.NullMarked;
