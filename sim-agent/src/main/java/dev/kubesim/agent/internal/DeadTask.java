package dev.kubesim.agent.internal;

import java.time.Instant;

/**
 * A task that ended with an exception, which its future holds and nobody has read.
 *
 * @param periodic whether it was to be run again and again
 */
public record DeadTask(Throwable cause, boolean periodic, Instant died) {}
