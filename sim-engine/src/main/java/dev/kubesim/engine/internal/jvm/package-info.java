/** The JVM as a host: loading the code under test, starting it as simulated processes, and observing them. */
@NullMarked
package dev.kubesim.engine.internal.jvm;

import org.jspecify.annotations.NullMarked;
