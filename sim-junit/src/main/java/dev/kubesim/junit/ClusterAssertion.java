package dev.kubesim.junit;

import dev.kubesim.engine.ClusterView;
import java.io.Serializable;
import java.util.function.Consumer;

/**
 * Assertions about one instant, which fail by throwing {@link AssertionError}. Any other exception makes the run
 * inconclusive. They are copied to another JVM, so they can capture serialisable local variables, but not the test.
 */
@FunctionalInterface
public interface ClusterAssertion extends Consumer<ClusterView>, Serializable {}
