/** Which lines and branches of an application a run has executed. */
@NullMarked
package dev.kubesim.agent.internal.coverage;

import org.jspecify.annotations.NullMarked;
