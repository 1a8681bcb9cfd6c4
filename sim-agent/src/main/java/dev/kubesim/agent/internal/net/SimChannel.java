package dev.kubesim.agent.internal.net;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.AlreadyBoundException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.Channel;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.UnresolvedAddressException;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A channel that a {@link SimSelector} can watch. */
sealed interface SimChannel extends Channel permits SimSocketChannel, SimServerChannel {
  TcpSocket tcp();

  /** The {@link SelectionKey} operations that would not block now. */
  int readyOps();

  boolean isBlocking();

  default void requireOpen() throws ClosedChannelException {
    if (!isOpen()) {
      throw new ClosedChannelException();
    }
  }

  /** In blocking mode, waits until {@code ready}. An interrupt closes the channel. */
  default void await(BooleanSupplier ready) throws IOException {
    TcpSocket.Wait wait = isBlocking() ? tcp().await(ready, 0, true) : TcpSocket.Wait.READY;
    if (wait != TcpSocket.Wait.READY) {
      close();
      throw wait == TcpSocket.Wait.CLOSED ? new AsynchronousCloseException() : new ClosedByInterruptException();
    }
  }

  /** Binds as a channel does, where null stands for any free port. */
  default void bindTo(@Nullable SocketAddress local) throws IOException {
    requireOpen();
    if (tcp().local() != null) {
      throw new AlreadyBoundException();
    }
    tcp().bind(local == null ? null : resolved(local));
  }

  static InetSocketAddress resolved(SocketAddress address) {
    if (!(address instanceof InetSocketAddress inet)) {
      throw new UnsupportedAddressTypeException();
    }
    if (inet.isUnresolved()) {
      throw new UnresolvedAddressException();
    }
    return inet;
  }
}
