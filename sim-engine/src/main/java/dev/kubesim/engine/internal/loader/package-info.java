/** Finding and loading the code that a scenario names. */
@NullMarked
package dev.kubesim.engine.internal.loader;

import org.jspecify.annotations.NullMarked;
