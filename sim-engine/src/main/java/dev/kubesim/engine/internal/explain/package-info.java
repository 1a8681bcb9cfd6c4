/** Puts a trace into words. */
@NullMarked
package dev.kubesim.engine.internal.explain;

import org.jspecify.annotations.NullMarked;
