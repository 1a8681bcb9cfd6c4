package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reconciles the cached object behind each key that is enqueued. A key whose object has gone is dropped. */
public final class Controller<K> {
  private final WorkQueue<K> queue;

  public Controller(Manager manager, int workers, Function<K, @Nullable JsonObject> subjects,
      BiConsumer<K, Reconcile> reconciler) {
    this(manager, workers, Backoff.DEFAULT, subjects, reconciler);
  }

  public Controller(Manager manager, int workers, Backoff backoff, Function<K, @Nullable JsonObject> subjects,
      BiConsumer<K, Reconcile> reconciler) {
    this.queue = new WorkQueue<>(manager, workers, backoff, (key, then) -> {
      JsonObject subject = subjects.apply(key);
      if (subject == null) {
        then.accept(Result.DONE);
      } else {
        reconciler.accept(key, new Reconcile(manager, subject, then));
      }
    });
  }

  public void enqueue(K key) {
    queue.add(key);
  }

  /** Starts work once every one of {@code informers} has synced, since an empty cache looks like an empty cluster. */
  public void startAfter(List<Informer> informers) {
    if (informers.isEmpty()) {
      queue.start();
    } else {
      informers.get(0).whenSynced(() -> startAfter(informers.subList(1, informers.size())));
    }
  }
}
