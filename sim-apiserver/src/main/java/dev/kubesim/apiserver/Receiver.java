package dev.kubesim.apiserver;

import java.io.IOException;

/**
 * Takes the answer to one request. That is either {@link #onResponse}, or for an accepted watch {@link #onWatchOpened},
 * any number of events and perhaps {@link #onWatchClosed}. {@link #onFailure} can end either at any point.
 */
public interface Receiver {
  void onResponse(ApiResponse response);

  /** The network failed. The request may or may not have taken effect. */
  void onFailure(IOException cause);

  default void onWatchOpened() {}

  default void onEvent(WatchEvent event) {}

  /** The server ended the stream cleanly. */
  default void onWatchClosed() {}
}
