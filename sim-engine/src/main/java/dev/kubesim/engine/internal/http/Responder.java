package dev.kubesim.engine.internal.http;

import dev.kubesim.runtime.Cancellable;

/** The way back to whoever sent one request. Once the client has gone, each method does nothing. */
public interface Responder {
  /** The number of the simulated thread that wrote the request. */
  int writer();

  void respond(HttpResponse response);

  /**
   * Begins a stream of messages: a WebSocket if the request asked for one, and otherwise a chunked body of lines.
   *
   * @param whenLeft runs if the client leaves before {@link #finish}
   */
  void open(String contentType, Cancellable whenLeft);

  void send(byte[] message);

  /** Sends a binary message on a WebSocket. */
  void sendBinary(byte[] message);

  /** Ends a stream cleanly. */
  void finish();

  /** Breaks the connection. */
  void abort();
}
