package dev.kubesim.agent.internal;

/** This JVM cannot run simulations. The message says why, and what to do. */
public final class AgentUnavailableException extends RuntimeException {
  public AgentUnavailableException(String message) {
    super(message);
  }
}
