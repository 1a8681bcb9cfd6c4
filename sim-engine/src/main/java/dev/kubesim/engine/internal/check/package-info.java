/** The checks. They read the trace and the server, and never write. */
@NullMarked
package dev.kubesim.engine.internal.check;

import org.jspecify.annotations.NullMarked;
