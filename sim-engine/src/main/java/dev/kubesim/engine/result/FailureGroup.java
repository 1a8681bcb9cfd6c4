package dev.kubesim.engine.result;

import java.io.Serializable;

/**
 * Runs that broke the same check about the same kind of object.
 *
 * @param failure the first of them, shrunk
 * @param run which run that was, counted from 1
 */
public record FailureGroup(Failure failure, int run, long seed, int count) implements Serializable {}
