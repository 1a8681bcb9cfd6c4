/** Puts a trace into words. */
@NullMarked
package dev.kubesim.engine.internal.story;

import org.jspecify.annotations.NullMarked;
