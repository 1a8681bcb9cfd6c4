/** Times, counts, names and exceptions, as messages spell them. */
@NullMarked
package dev.kubesim.engine.internal.text;

import org.jspecify.annotations.NullMarked;
