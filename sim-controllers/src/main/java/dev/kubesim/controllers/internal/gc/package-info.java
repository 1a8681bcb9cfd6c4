/** The garbage collector, which follows owner references. */
@NullMarked
package dev.kubesim.controllers.internal.gc;

import org.jspecify.annotations.NullMarked;
