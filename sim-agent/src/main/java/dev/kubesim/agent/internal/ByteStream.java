package dev.kubesim.agent.internal;

/** One end of a TCP connection, for code on the event loop. Nothing blocks, and the listener is called on the loop. */
public interface ByteStream {
  /** Sets who hears what arrives. Call it before the loop goes on. */
  void listen(Listener listener);

  /** Sends bytes, and takes ownership of the array. Does nothing once the stream is closed. */
  void write(byte[] bytes);

  /** Closes the connection after what has been written. The listener hears no more. */
  void close();

  /** Breaks the connection, so that its other end reads "Connection reset" after what has been written. */
  void reset();

  /** The number of the simulated thread that wrote the bytes which arrived last. */
  int lastWriter();

  /** Hears from the other end. */
  interface Listener {
    void received(byte[] bytes);

    /** Nothing more will arrive. {@code cleanly} is false for a reset. */
    void ended(boolean cleanly);
  }
}
