/** Sample operators. They know nothing of the simulator, and each also runs against a real cluster. */
@NullMarked
package dev.kubesim.samples;

import org.jspecify.annotations.NullMarked;
