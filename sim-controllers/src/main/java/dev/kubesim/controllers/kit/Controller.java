package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reconciles the cached object behind each key that is enqueued. A key whose object has gone is dropped. */
public final class Controller<K> {
  private final WorkQueue<K> queue;
  private final boolean priorityQueue;

  /**
   * How a controller works through its keys.
   *
   * @param workers how many keys can be in a reconcile at once
   * @param priorityQueue whether keys with a real change overtake those with a {@linkplain Change#routine routine} one
   */
  public record Options(int workers, Backoff backoff, boolean priorityQueue) {
    public static final Options DEFAULT = new Options(1, Backoff.DEFAULT, false);

    /** Refuses a controller that could never work. */
    public Options {
      if (workers < 1) {
        throw new IllegalArgumentException("a controller needs at least 1 worker, not " + workers);
      }
    }

    /** A copy under which this many reconciles can be in progress at once. */
    public Options withWorkers(int count) {
      return new Options(count, backoff, priorityQueue);
    }

    /** A copy with other delays before a failed key is tried again. */
    public Options withBackoff(Backoff delays) {
      return new Options(workers, delays, priorityQueue);
    }

    /** A copy under which, if {@code on} is true, a real change overtakes keys from a resync or the first list. */
    public Options withPriorityQueue(boolean on) {
      return new Options(workers, backoff, on);
    }
  }

  public Controller(Manager manager, int workers, Function<K, @Nullable JsonObject> subjects,
      BiConsumer<K, Reconcile> reconciler) {
    this(manager, workers, Backoff.DEFAULT, subjects, reconciler);
  }

  public Controller(Manager manager, int workers, Backoff backoff, Function<K, @Nullable JsonObject> subjects,
      BiConsumer<K, Reconcile> reconciler) {
    this(manager, new Options(workers, backoff, false), subjects, reconciler);
  }

  public Controller(Manager manager, Options options, Function<K, @Nullable JsonObject> subjects,
      BiConsumer<K, Reconcile> reconciler) {
    this.priorityQueue = options.priorityQueue();
    this.queue = new WorkQueue<>(manager, manager.observer(), options.workers(), options.backoff(), (key, then) -> {
      JsonObject subject = subjects.apply(key);
      if (subject == null) {
        then.accept(Result.DONE);
      } else {
        reconciler.accept(key, new Reconcile(manager, subject, then));
      }
    });
  }

  /** Has the key reconciled. It waits in the queue once, however often it is added. */
  public void enqueue(K key) {
    queue.add(key);
  }

  /** As {@link #enqueue(Object)}, but a priority queue puts the key behind all others if {@code cause} is routine. */
  public void enqueue(K key, Change cause) {
    queue.add(key, !(priorityQueue && cause.routine()));
  }

  /** Enqueues the key after {@code delay}, unless a reconcile of it begins before then. This gathers a burst. */
  public void enqueueWithin(K key, Duration delay) {
    queue.addWithin(key, delay, true);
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
