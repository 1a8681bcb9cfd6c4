/** JMH benchmarks of a controller. {@link dev.kubesim.jmh.Benchmarks} runs them, with {@code -p scenario=FILE}. */
@NullMarked
package dev.kubesim.jmh;

import org.jspecify.annotations.NullMarked;
