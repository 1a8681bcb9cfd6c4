package dev.kubesim.engine.internal.jvm;

import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.process.StoreView;
import dev.kubesim.engine.internal.trace.Work;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What patched library code tells the engine, from a thread of the process. Stores are told apart by identity. */
public interface Probe {
  Connection connection();

  /** The calling thread has asked for this request, which some thread will write to a socket. */
  void sending(String method, String uri);

  /** The calling thread's next request is the one that fills this informer's store. */
  void listing(Object store, StoreView view);

  void stored(Object store, Object item, long resourceVersion);

  void reading(Object store);

  /** A library has answered the calling thread's read from a cache of the process's own writes. */
  void sawOwnWrite(String uid, long resourceVersion);

  List<ObservedInformer> informers();

  /** A queue, told apart by identity, has been asked to reconcile an object; or to forget it, if not wanted. */
  void queued(Object queue, ObjectKey key, boolean wanted);

  void reconcileStarted(Object queue, Work.Subject subject);

  void reconcileEnded(@Nullable Throwable error);

  LibraryProbe libraries();

  boolean hasFake(Class<?> type);

  /** The process's client for the fake of this interface. */
  Object fake(Class<?> type);
}
