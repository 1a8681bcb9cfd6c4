/**
 * Runs ordinary threaded Java code deterministically: one thread at a time, in virtual time, as processes that have
 * their own static fields and can crash. It knows nothing of Kubernetes. The JVM needs this jar as a Java agent.
 *
 * <pre>{@code
 * try (Application application = Application.load(classpath, Libraries.NONE);
 *     Machine machine = Machine.start(loop, Choices.of(seed))) {
 *   machine.launch(ProcessSpec.named("app-0", application), listener, () -> application.runMain("Shop", List.of()));
 *   while (machine.step(limitNanos)) { ... }
 * }
 * }</pre>
 */
@NullMarked
package dev.kubesim.agent.internal;

import org.jspecify.annotations.NullMarked;
