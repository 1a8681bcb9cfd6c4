package dev.kubesim.engine.result;

import java.io.Serializable;

/**
 * The outcome of one seed.
 *
 * @param traceDigest covers every request, response, delivery, virtual time and choice of thread
 */
public record RunResult(long seed, Verdict verdict, String traceDigest,
    Observations coverage) implements Serializable {}
