/**
 * Reads the bytecode of a Java test, in the test's own JVM, for what would not work as its author meant once its
 * lambdas run in a worker.
 */
@NullMarked
package dev.kubesim.engine.internal.lambda;

import org.jspecify.annotations.NullMarked;
