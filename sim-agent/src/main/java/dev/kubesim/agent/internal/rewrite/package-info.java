/** Bytecode changes, to the JDK and to applications, that route their nondeterminism through the hooks. */
@NullMarked
package dev.kubesim.agent.internal.rewrite;

import org.jspecify.annotations.NullMarked;
