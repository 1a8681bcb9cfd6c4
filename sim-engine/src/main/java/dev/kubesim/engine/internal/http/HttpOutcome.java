package dev.kubesim.engine.internal.http;

/** What came of a request to a process. */
public sealed interface HttpOutcome {
  /** A response came, with any status. */
  record Answered(HttpResponse response) implements HttpOutcome {}

  /** Nothing listens on the port. */
  record Refused() implements HttpOutcome {}

  /** No whole response came in time. */
  record TimedOut() implements HttpOutcome {}

  /** The handshake failed, as it does for a certificate that is not trusted. */
  record TlsFailed(String why) implements HttpOutcome {}

  /** The connection ended early, or what came was not HTTP. */
  record Broken(String why) implements HttpOutcome {}
}
