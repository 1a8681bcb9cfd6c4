package dev.kubesim.engine.internal.check;

/**
 * Why a check never had an object to judge.
 *
 * @param isFair whether the check says that there must be none, and shows no sure sign of a mistake
 */
public record Emptiness(String reason, boolean isFair) {}
