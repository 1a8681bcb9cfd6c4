/** One run from set-up to verdict, and the runs that confirm and shrink a failure. */
@NullMarked
package dev.kubesim.engine.internal.run;

import org.jspecify.annotations.NullMarked;
