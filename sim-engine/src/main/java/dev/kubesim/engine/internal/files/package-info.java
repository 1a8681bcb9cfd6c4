/** Saves results so that a crash or a second command loses nothing. */
@NullMarked
package dev.kubesim.engine.internal.files;

import org.jspecify.annotations.NullMarked;
