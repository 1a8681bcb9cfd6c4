/** Installs the agent, and reaches into the JDK. Not for use outside kubesim. */
@NullMarked
package dev.kubesim.agent.internal;

import org.jspecify.annotations.NullMarked;
