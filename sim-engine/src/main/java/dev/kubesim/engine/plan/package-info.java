/** Everything that a seed decides before a run starts, as data that can be saved and shrunk. */
@NullMarked
package dev.kubesim.engine.plan;

import org.jspecify.annotations.NullMarked;
