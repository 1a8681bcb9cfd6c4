/** Worker JVMs, and adding up what they find. */
@NullMarked
package dev.kubesim.engine.internal.worker;

import org.jspecify.annotations.NullMarked;
