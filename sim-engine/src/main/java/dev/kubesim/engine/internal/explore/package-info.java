/** Derives scenarios from one that a user wrote, by varying its resources' specs and the world around them. */
@NullMarked
package dev.kubesim.engine.internal.explore;

import org.jspecify.annotations.NullMarked;
