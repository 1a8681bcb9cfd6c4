package dev.kubesim.http.internal;

import dev.kubesim.apiserver.WatchEvent;
import org.eclipse.jetty.util.Callback;

/** Where the events of a watch go. One send is under way at a time. */
interface Outlet {
  /** Tells the client that the watch has been accepted. */
  void open(Callback sent);

  void send(WatchEvent event, Callback sent);

  void finish();

  void abort(Throwable cause);
}
