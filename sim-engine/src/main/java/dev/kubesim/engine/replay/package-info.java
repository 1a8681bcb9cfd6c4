/** Replay files: a scenario and the plan that broke it, whole and self-contained. */
@NullMarked
package dev.kubesim.engine.replay;

import org.jspecify.annotations.NullMarked;
