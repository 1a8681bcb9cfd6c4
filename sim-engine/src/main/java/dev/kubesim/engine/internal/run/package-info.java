/** One run, from set-up to its outcome. */
@NullMarked
package dev.kubesim.engine.internal.run;

import org.jspecify.annotations.NullMarked;
