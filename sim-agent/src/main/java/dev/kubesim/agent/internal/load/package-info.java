/** Loads an application's class path, apart from kubesim's own. */
@NullMarked
package dev.kubesim.agent.internal.load;

import org.jspecify.annotations.NullMarked;
