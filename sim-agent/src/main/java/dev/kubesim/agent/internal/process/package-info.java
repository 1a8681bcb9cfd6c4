/** A process as the topics that answer its hooks see it. The scheduler implements it. */
@NullMarked
package dev.kubesim.agent.internal.process;

import org.jspecify.annotations.NullMarked;
