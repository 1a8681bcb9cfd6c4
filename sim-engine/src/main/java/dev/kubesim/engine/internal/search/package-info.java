/** Choosing plans, and the further runs that compare, confirm and shrink. */
@NullMarked
package dev.kubesim.engine.internal.search;

import org.jspecify.annotations.NullMarked;
