/** The history of one run. Checks read it as it grows; reports read it afterwards. */
@NullMarked
package dev.kubesim.engine.internal.trace;

import org.jspecify.annotations.NullMarked;
