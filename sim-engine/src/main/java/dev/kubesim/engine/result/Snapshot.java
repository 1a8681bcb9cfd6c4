package dev.kubesim.engine.result;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;

/**
 * A run, stopped at one of its events.
 *
 * @param last the last few events, ending with that one; or with the run's last, if it had fewer
 * @param objects all that the cluster held, as JSON
 * @param traceDigest of the run up to then
 */
public record Snapshot(List<Recording.Moment> last, Instant clock, long resourceVersion, List<String> objects,
    String traceDigest) implements Serializable {}
