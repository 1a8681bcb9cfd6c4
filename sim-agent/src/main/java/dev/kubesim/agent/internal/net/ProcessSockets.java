package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.ByteStream;
import dev.kubesim.agent.internal.Outside;
import dev.kubesim.agent.internal.ProcessNetwork;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One process's ports, and the sockets that it has open. They close when it dies. */
public final class ProcessSockets implements ProcessNetwork {
  /** Defaults that keep libraries on the JDK's sockets and name service, which are simulated. */
  public static final Map<String, String> PROPERTIES = Map.of("vertx.disableDnsResolver", "true",
      "io.netty.transport.noNative", "true", "io.netty.handler.ssl.noOpenSsl", "true");

  /** Between processes, and before a refusal. Without it, a loop of requests would hold the clock still. */
  private static final long LATENCY_NANOS = 100_000;
  /** When Linux gives up on a connection that nobody answers. */
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(127);
  private static final int FIRST_EPHEMERAL_PORT = 32768;
  private static final int EPHEMERAL_PORTS = 28232;

  private final ProcessContext process;
  private final HostNames names;
  private final Set<TcpSocket> open = new LinkedHashSet<>();
  private final Set<Integer> everListenedOn = new HashSet<>();
  private @Nullable Outside outside;
  private int ephemeralPorts;

  private ProcessSockets(ProcessContext process) {
    this.process = process;
    this.names = new HostNames(process.name());
    process.atDeath(() -> List.copyOf(open).forEach(TcpSocket::close));
  }

  public static ProcessSockets of(ProcessContext process) {
    return process.topic(ProcessSockets.class, ProcessSockets::new);
  }

  static ProcessSockets current() {
    return of(ProcessContext.current());
  }

  HostNames names() {
    return names;
  }

  Optional<Outside> outside() {
    return Optional.ofNullable(outside);
  }

  @Override
  public String address() {
    return names.address().getHostAddress();
  }

  @Override
  public void setAddress(String address) {
    names.setAddress(InetAddress.ofLiteral(address));
  }

  @Override
  public void setOutside(Outside given) {
    outside = given;
  }

  @Override
  public Optional<ByteStream> connect(int port) {
    InetSocketAddress from = new InetSocketAddress(InetAddress.ofLiteral("10.0.0.1"), FIRST_EPHEMERAL_PORT);
    return Optional.ofNullable(admit(from, new InetSocketAddress(names.address(), port), 0));
  }

  /** Takes a connection to one of this process's ports, and gives the caller's end; null if nothing listens. */
  private @Nullable StreamEnd admit(InetSocketAddress from, InetSocketAddress to, long latencyNanos) {
    for (TcpSocket socket : open) {
      if (socket.isListening() && overlap(socket.local(), to)) {
        StreamEnd end = StreamEnd.connect(process.loop(), latencyNanos);
        TcpSocket accepted = new TcpSocket(this);
        open.add(accepted);
        accepted.established(to, from, end.peer());
        socket.offer(accepted);
        return end;
      }
    }
    return null;
  }

  private static boolean overlap(@Nullable InetSocketAddress one, InetSocketAddress other) {
    return one != null && one.getPort() == other.getPort() && (one.getAddress().isAnyLocalAddress()
        || other.getAddress().isAnyLocalAddress() || one.getAddress().equals(other.getAddress()));
  }

  /** Claims an address for a socket. Port 0 stands for any that is free. */
  InetSocketAddress bind(TcpSocket socket, InetSocketAddress wanted) throws BindException {
    if (!names.isOwn(wanted.getAddress())) {
      throw new BindException("Cannot assign requested address");
    }
    InetSocketAddress local = wanted;
    for (int tries = 0; local.getPort() == 0 || isTaken(local, socket); tries++) {
      if (wanted.getPort() != 0 || tries == EPHEMERAL_PORTS) {
        throw new BindException("Address already in use");
      }
      local = new InetSocketAddress(wanted.getAddress(), FIRST_EPHEMERAL_PORT + ephemeralPorts++ % EPHEMERAL_PORTS);
    }
    open.add(socket);
    return local;
  }

  private boolean isTaken(InetSocketAddress local, TcpSocket by) {
    return open.stream().anyMatch(
        other -> !other.isConnected() && overlap(other.local(), local) && !(other.sharesPort() && by.sharesPort()));
  }

  void listening(int port) {
    everListenedOn.add(port);
  }

  void closed(TcpSocket socket) {
    open.remove(socket);
  }

  /** Connects a bound socket at once, or fails it later. */
  void connect(TcpSocket socket, int localPort, InetSocketAddress remote) throws IOException {
    InetSocketAddress to = remote.getAddress().isAnyLocalAddress()
        ? new InetSocketAddress(InetAddress.getLoopbackAddress(), remote.getPort())
        : remote;
    InetSocketAddress from =
        new InetSocketAddress(to.getAddress().isLoopbackAddress() ? to.getAddress() : names.address(), localPort);
    if (names.isOwn(to.getAddress()) && everListenedOn.contains(to.getPort())) {
      finish(socket, from, to, admit(from, to, LATENCY_NANOS));
      return;
    }
    // A port of its own that it has never listened on may be a sidecar's, so a refusal would be a guess.
    String host = names.hostOf(to.getAddress());
    switch (outside == null ? new Outside.Route.Unknown() : outside.route(host, to.getPort())) {
      case Outside.Route.Served(Consumer<ByteStream> server) -> {
        StreamEnd end = StreamEnd.connect(process.loop(), 0);
        process.loop().scheduleNanos(0, () -> server.accept(end.peer()));
        socket.established(from, to, end);
      }
      case Outside.Route.Forwarded(SimProcess other, int port) -> {
        ProcessSockets there = (ProcessSockets) other.network();
        finish(socket, from, to, there.admit(from, new InetSocketAddress(there.names.address(), port), LATENCY_NANOS));
      }
      case Outside.Route.Refused _ -> finish(socket, from, to, null);
      case Outside.Route.Dropped _ ->
        process.loop().schedule(CONNECT_LIMIT, () -> socket.failed("Connection timed out"));
      case Outside.Route.Unknown _ ->
        throw NetworkInterception.unsupported("a connection to " + host + ":" + to.getPort());
    }
  }

  private void finish(TcpSocket socket, InetSocketAddress from, InetSocketAddress to, @Nullable StreamEnd end) {
    if (end == null) {
      process.loop().scheduleNanos(2 * LATENCY_NANOS, () -> socket.failed("Connection refused"));
    } else {
      socket.established(from, to, end);
    }
  }
}
