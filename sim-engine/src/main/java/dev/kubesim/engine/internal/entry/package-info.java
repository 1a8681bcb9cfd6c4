/** Ways into the engine that the command, the JUnit entry points and the benchmarks need, and users do not. */
@NullMarked
package dev.kubesim.engine.internal.entry;

import org.jspecify.annotations.NullMarked;
