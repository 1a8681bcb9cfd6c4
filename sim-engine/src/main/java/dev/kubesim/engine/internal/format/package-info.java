/** Reads and writes scenario files: text becomes a tree of values that know their lines, and that becomes records. */
@NullMarked
package dev.kubesim.engine.internal.format;

import org.jspecify.annotations.NullMarked;
