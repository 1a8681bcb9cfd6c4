/**
 * Operators whose bugs are in code that runs only after a fault, or late in a long reconcile, so that random plans
 * seldom reach them. The argument {@code fixed} runs the twin that lacks the bug.
 */
@NullMarked
package dev.kubesim.samples.deep;

import org.jspecify.annotations.NullMarked;
