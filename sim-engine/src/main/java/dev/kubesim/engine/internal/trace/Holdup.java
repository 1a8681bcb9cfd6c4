package dev.kubesim.engine.internal.trace;

import java.util.Optional;

/**
 * A fault or a step keeps the changes to a kind from a process, or from all of them, from a resourceVersion on.
 *
 * @param event the id of that fault or step
 */
public record Holdup(int event, Optional<Actor> actor, String kind, long fromVersion) {}
