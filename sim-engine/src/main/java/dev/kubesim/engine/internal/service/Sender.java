package dev.kubesim.engine.internal.service;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.engine.internal.trace.Work;

/**
 * Who made a request.
 *
 * @param callSite the application's line, when the run was asked to find out; else empty
 */
public record Sender(Work work, String callSite) {
  /** Finds the sender of what one of a process's threads has written to a socket. */
  public interface Finder {
    Sender of(ApiRequest request, int writer);

    /** For a request to any other server. */
    Sender ofCall(int writer);
  }
}
