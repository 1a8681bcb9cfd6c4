package dev.kubesim.junit;

import dev.kubesim.engine.ClusterView;
import java.io.Serializable;
import java.util.function.Consumer;

/** Assertions about one instant, which fail by throwing {@link AssertionError}. They run in another JVM. */
@FunctionalInterface
public interface ClusterAssertion extends Consumer<ClusterView>, Serializable {}
