/** Tells when a class path may not hold the code that its user thinks it does. */
@NullMarked
package dev.kubesim.engine.internal.classpath;

import org.jspecify.annotations.NullMarked;
