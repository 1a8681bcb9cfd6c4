/** Static fields that each process has for itself, though every class is loaded only once. */
@NullMarked
package dev.kubesim.agent.internal.statics;

import org.jspecify.annotations.NullMarked;
