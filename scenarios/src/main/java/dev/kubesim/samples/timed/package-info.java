/** The operators that the benchmarks time. */
@NullMarked
package dev.kubesim.samples.timed;

import org.jspecify.annotations.NullMarked;
