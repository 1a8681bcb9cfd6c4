/** Small operators with one bug each. The argument {@code fixed} runs the twin that lacks it. */
@NullMarked
package dev.kubesim.samples.catalogue;

import org.jspecify.annotations.NullMarked;
