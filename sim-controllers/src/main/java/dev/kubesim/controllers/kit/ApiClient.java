package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.controllers.internal.kit.UserAgents;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Sends requests. Every answer comes in a callback of its own, even if the connection gives it at once, so a controller
 * is never re-entered, never calls the server from inside another's write, and never grows the stack.
 */
public final class ApiClient {
  private final Connection connection;
  private final Scheduler scheduler;
  private final String userAgent;

  ApiClient(Connection connection, Scheduler scheduler, String userAgent) {
    this.connection = connection;
    this.scheduler = scheduler;
    this.userAgent = userAgent;
  }

  /** Takes a watch's events. */
  interface Stream {
    void opened();

    void event(WatchEvent event);

    /** The last call. The reply is a success if the server closed the stream cleanly. */
    void ended(Reply reply);
  }

  /** Sends a request, and later calls {@code then} with the reply or with the network's failure. */
  public void send(ApiRequest request, Consumer<Reply> then) {
    connection.send(UserAgents.sign(request, userAgent), new Receiver() {
      @Override
      public void onResponse(ApiResponse response) {
        later(() -> then.accept(Reply.of(response)));
      }

      @Override
      public void onFailure(IOException cause) {
        later(() -> then.accept(Reply.of(cause)));
      }
    });
  }

  /** Sends all at once, and gives the replies in the requests' order. With no requests, it calls back at once. */
  public void sendAll(List<ApiRequest> requests, Consumer<List<Reply>> then) {
    if (requests.isEmpty()) {
      then.accept(List.of());
      return;
    }
    Map<Integer, Reply> replies = new TreeMap<>();
    for (int i = 0; i < requests.size(); i++) {
      int position = i;
      send(requests.get(i), reply -> {
        replies.put(position, reply);
        if (replies.size() == requests.size()) {
          then.accept(new ArrayList<>(replies.values()));
        }
      });
    }
  }

  /** Calls that were already on their way can still reach {@code stream} after the watch is cancelled. */
  Cancellable watch(String uri, Stream stream) {
    return connection.send(UserAgents.sign(ApiRequest.get(uri), userAgent), new Receiver() {
      @Override
      public void onResponse(ApiResponse response) {
        later(() -> stream.ended(Reply.of(response)));
      }

      @Override
      public void onFailure(IOException cause) {
        later(() -> stream.ended(Reply.of(cause)));
      }

      @Override
      public void onWatchOpened() {
        later(stream::opened);
      }

      @Override
      public void onEvent(WatchEvent event) {
        later(() -> stream.event(event));
      }

      @Override
      public void onWatchClosed() {
        later(() -> stream.ended(Reply.CLOSED));
      }
    });
  }

  private void later(Runnable task) {
    scheduler.schedule(Duration.ZERO, task);
  }
}
