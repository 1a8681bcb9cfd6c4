package dev.kubesim.agent.internal;

import java.util.List;

/**
 * Two threads were at calls of one collection that is not thread-safe, with nothing to keep either from going on, and
 * the call of one then changed its size.
 *
 * @param collection the name of its class
 */
public record DataRace(String collection, Call writer, Call other) {
  /** The first frame is the one that makes the call. */
  public record Call(String thread, List<StackTraceElement> stack) {}
}
