/** Controllers on the kit as processes. They run on the event loop itself, and need no agent. */
@NullMarked
package dev.kubesim.engine.internal.kit;

import org.jspecify.annotations.NullMarked;
