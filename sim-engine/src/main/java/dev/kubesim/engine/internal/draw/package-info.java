/** Draws the steps of a plan, and values that fit a schema. */
@NullMarked
package dev.kubesim.engine.internal.draw;

import org.jspecify.annotations.NullMarked;
