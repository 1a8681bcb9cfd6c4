package dev.kubesim.agent.internal;

import java.util.Optional;

/** A process's address and ports. Use it from the event loop. */
public interface ProcessNetwork {
  /** Its IPv4 address. */
  String address();

  void setAddress(String address);

  /** Until this is called, every connection to another host fails by name. */
  void setOutside(Outside outside);

  /** Connects to a port of the process from another host. Empty if nothing listens there. */
  Optional<ByteStream> connect(int port);
}
