package dev.kubesim.fabric8.internal;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.runtime.Cancellable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** Takes requests from any thread to a server on its loop, and answers on other threads, since a client may block. */
public final class LoopConnection implements Connection, AutoCloseable {
  private final Executor loop;
  private final Connection server;
  private final ExecutorService callbacks = Executors.newCachedThreadPool(task -> {
    Thread thread = new Thread(task, "kubesim-client");
    thread.setDaemon(true);
    return thread;
  });

  public LoopConnection(Executor loop, Connection server) {
    this.loop = loop;
    this.server = server;
  }

  @Override
  public Cancellable send(ApiRequest request, Receiver receiver) {
    Relay relay = new Relay(receiver);
    loop.execute(() -> {
      try {
        relay.onServer = server.send(request, relay);
      } catch (RuntimeException | Error e) {
        relay.onFailure(new IOException(e));
        // The client may retry, or expect a failure. The loop must hear that this one was a crash.
        throw e;
      }
    });
    return relay;
  }

  @Override
  public void close() {
    callbacks.shutdown();
  }

  /** But for {@link #cancel}, used only on the loop. */
  private final class Relay implements Receiver, Cancellable {
    private final Receiver client;
    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
    private Cancellable onServer = () -> {};
    private volatile boolean cancelled;

    Relay(Receiver client) {
      this.client = client;
    }

    private void relay(Runnable callback) {
      last = last.whenCompleteAsync((result, failure) -> {
        if (!cancelled) {
          callback.run();
        }
      }, callbacks);
    }

    @Override
    public void onResponse(ApiResponse response) {
      relay(() -> client.onResponse(response));
    }

    @Override
    public void onFailure(IOException cause) {
      relay(() -> client.onFailure(cause));
    }

    @Override
    public void onWatchOpened() {
      relay(client::onWatchOpened);
    }

    @Override
    public void onEvent(WatchEvent event) {
      relay(() -> client.onEvent(event));
    }

    @Override
    public void onWatchClosed() {
      relay(client::onWatchClosed);
    }

    @Override
    public void cancel() {
      cancelled = true;
      try {
        loop.execute(() -> onServer.cancel());
      } catch (RejectedExecutionException e) {
        // The cluster has closed, and its watches with it.
      }
    }
  }
}
