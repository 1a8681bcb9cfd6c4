/** Simulated threads and processes, and the scheduler that runs them one at a time. */
@NullMarked
package dev.kubesim.agent.internal.run;

import org.jspecify.annotations.NullMarked;
