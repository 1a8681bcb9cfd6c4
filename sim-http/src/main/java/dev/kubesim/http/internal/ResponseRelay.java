package dev.kubesim.http.internal;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.runtime.Cancellable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.IteratingCallback;
import org.jspecify.annotations.Nullable;

/**
 * Takes the server's answer to one request. For a watch it holds the events that the client has yet to read, and drops
 * a client that falls too far behind, as the real server does. The loop never waits for a socket.
 */
final class ResponseRelay implements Receiver {
  private static final long MOST_BACKLOG_WEIGHT = 32L << 20;

  private final EndPoint connection;
  private final Queue<WatchEvent> backlog = new ArrayDeque<>();
  private long backlogWeight;
  private boolean ended;
  private @Nullable ApiResponse answer;
  private @Nullable Pump pump;
  private long allowance = Long.MAX_VALUE;

  ResponseRelay(EndPoint connection) {
    this.connection = connection;
  }

  /** Null if the request was accepted as a watch. */
  synchronized @Nullable ApiResponse answer() {
    return answer;
  }

  void stream(Outlet outlet, Cancellable watch) {
    Pump started = new Pump(outlet, watch);
    synchronized (this) {
      pump = started;
      // The objects that a watch starts with come all at once, and are no sign of a slow client.
      allowance = backlogWeight + MOST_BACKLOG_WEIGHT;
    }
    started.iterate();
  }

  @Override
  public synchronized void onResponse(ApiResponse response) {
    answer = response;
  }

  @Override
  public void onFailure(IOException cause) {
    connection.close(cause);
  }

  @Override
  public void onEvent(WatchEvent event) {
    boolean overflowed;
    synchronized (this) {
      if (ended) {
        return;
      }
      backlog.add(event);
      backlogWeight += event.object().weight();
      overflowed = backlogWeight > allowance;
      if (overflowed) {
        ended = true;
        backlog.clear();
      }
    }
    if (overflowed) {
      onFailure(new IOException("the client does not read its watch"));
    }
    wake();
  }

  @Override
  public void onWatchClosed() {
    synchronized (this) {
      ended = true;
    }
    wake();
  }

  private void wake() {
    Pump current;
    synchronized (this) {
      current = pump;
    }
    if (current != null) {
      current.iterate();
    }
  }

  private final class Pump extends IteratingCallback {
    private final Outlet outlet;
    private final Cancellable watch;
    private boolean opened;

    Pump(Outlet outlet, Cancellable watch) {
      this.outlet = outlet;
      this.watch = watch;
    }

    @Override
    protected Action process() {
      if (!opened) {
        opened = true;
        outlet.open(this);
        return Action.SCHEDULED;
      }
      WatchEvent next;
      synchronized (ResponseRelay.this) {
        next = backlog.poll();
        if (next == null) {
          return ended ? Action.SUCCEEDED : Action.IDLE;
        }
        backlogWeight -= next.object().weight();
      }
      outlet.send(next, this);
      return Action.SCHEDULED;
    }

    @Override
    protected void onCompleteSuccess() {
      watch.cancel();
      outlet.finish();
    }

    @Override
    protected void onCompleteFailure(Throwable cause) {
      watch.cancel();
      outlet.abort(cause);
    }
  }
}
