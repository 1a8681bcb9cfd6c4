package dev.kubesim.fabric8.internal;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.runtime.Cancellable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One request, whose answer is a head and then messages that are handed over only as fabric8 asks for them.
 *
 * @param <T> the head
 */
abstract class ClientExchange<T> implements Receiver {
  final CompletableFuture<T> head = new CompletableFuture<>();

  private final CompletableFuture<@Nullable Void> released = new CompletableFuture<>();
  private final Queue<Runnable> messages = new ArrayDeque<>();
  private @Nullable Runnable ending;
  private boolean ended;
  private int demand;
  private boolean draining;

  @SuppressWarnings("FutureReturnValueIgnored") // Both callbacks only release what the exchange holds.
  CompletableFuture<T> start(Connection connection, ApiRequest request, Runnable whenReleased) {
    Cancellable call = connection.send(request, this);
    released.thenRun(() -> {
      call.cancel();
      whenReleased.run();
    });
    // fabric8 times a request out by failing this future.
    head.whenComplete((value, failure) -> {
      if (failure != null) {
        release();
      }
    });
    return head;
  }

  /** The stream broke after its head had arrived. */
  abstract void broke(IOException cause);

  @Override
  public final void onFailure(IOException cause) {
    if (!head.completeExceptionally(cause)) {
      abort(() -> broke(cause));
    }
  }

  final void offer(Runnable message) {
    synchronized (this) {
      if (!ended) {
        messages.add(message);
      }
    }
    drain();
  }

  /** Runs {@code last} after every message so far, unless the exchange has ended already. */
  final void end(Runnable last) {
    synchronized (this) {
      if (!ended) {
        ended = true;
        ending = last;
      }
    }
    release();
    drain();
  }

  /** As {@link #end}, dropping the messages that have not been handed over. */
  final void abort(Runnable last) {
    synchronized (this) {
      messages.clear();
    }
    end(last);
  }

  final void demandOne() {
    synchronized (this) {
      demand++;
    }
    drain();
  }

  final void release() {
    released.complete(null);
  }

  /** Callbacks run outside the lock and one at a time, though each may ask for the next. */
  private void drain() {
    for (Runnable next = take(); next != null; next = take()) {
      try {
        next.run();
      } finally {
        synchronized (this) {
          draining = false;
        }
      }
    }
  }

  private synchronized @Nullable Runnable take() {
    if (draining) {
      return null;
    }
    Runnable next = null;
    if (messages.isEmpty()) {
      next = ending;
      ending = null;
    } else if (demand > 0) {
      demand--;
      next = messages.remove();
    }
    draining = next != null;
    return next;
  }
}
