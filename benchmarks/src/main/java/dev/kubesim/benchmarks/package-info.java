/** JMH benchmarks. Run them with {@code benchmarks/run}; {@code docs/performance.md} has the figures. */
@NullMarked
package dev.kubesim.benchmarks;

import org.jspecify.annotations.NullMarked;
