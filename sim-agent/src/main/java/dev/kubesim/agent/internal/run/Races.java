package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.DataRace;
import dev.kubesim.agent.internal.ProcessListener;
import dev.kubesim.agent.internal.boot.SwitchHooks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds two threads of one process inside one collection that is not thread-safe, in the way of TSVD (Li and others,
 * SOSP 2019). A thread that was set aside just before a call holds every lock that it will hold in the call. So if
 * another gets to a call of the same collection meanwhile, nothing orders the two.
 *
 * <p>A call that may write often does not, such as {@code putIfAbsent}. Only one that changes the size is reported.
 */
final class Races {
  private final ProcessListener listener;
  /** Those whose threads are set aside. */
  private final List<Call> waiting = new ArrayList<>();
  /** The writes under way that have met another call. */
  private final List<Call> suspects = new ArrayList<>();
  private final Set<Long> reported = new HashSet<>();

  Races(ProcessListener listener) {
    this.listener = listener;
  }

  /** The running thread takes {@code pause}, in which others run, and then makes its call. */
  void waitBefore(SimThread thread, @Nullable Object receiver, int site, Runnable pause) {
    Object collection = UnsafeCollections.behind(receiver);
    if (collection == null) {
      pause.run();
      return;
    }
    Call call = new Call(thread, collection, site);
    waiting.add(call);
    try {
      pause.run();
    } finally {
      waiting.remove(call);
    }
    begin(call);
  }

  /** The running thread makes its call at once. */
  void enter(SimThread thread, @Nullable Object receiver, int site) {
    Object collection = waiting.isEmpty() && suspects.isEmpty() ? null : UnsafeCollections.behind(receiver);
    if (collection == null) {
      return;
    }
    forgetEarlier(thread, site);
    for (Call other : waiting) {
      if (other.collection == collection) {
        begin(new Call(thread, collection, site));
        return;
      }
    }
  }

  /** A call that threw is still among the suspects. */
  private void forgetEarlier(SimThread thread, int site) {
    suspects.removeIf(call -> call.thread == thread && call.site == site);
  }

  private void begin(Call call) {
    forgetEarlier(call.thread, call.site);
    int size = UnsafeCollections.sizeOf(call.collection);
    for (Call other : waiting) {
      if (other.collection == call.collection) {
        call.meet(other, size);
        other.meet(call, size);
      }
    }
    if ((call.site & SwitchHooks.WRITES) != 0 && call.met != null && call.sizeWhenMet == size) {
      suspects.add(call);
    }
  }

  void wrote(SimThread thread, int site) {
    for (Call call : suspects) {
      Call other = call.met;
      if (call.thread == thread && call.site == site && other != null) {
        suspects.remove(call);
        if (UnsafeCollections.sizeOf(call.collection) != call.sizeWhenMet
            && reported.add(((long) site << Integer.SIZE) + other.site)) {
          listener.raced(new DataRace(call.collection.getClass().getName(), call.describe(), other.describe()));
        }
        return;
      }
    }
  }

  private static final class Call {
    final SimThread thread;
    final Object collection;
    final int site;
    private final Throwable where = new Throwable();
    @Nullable
    Call met;
    int sizeWhenMet;

    Call(SimThread thread, Object collection, int site) {
      this.thread = thread;
      this.collection = collection;
      this.site = site;
    }

    void meet(Call other, int size) {
      met = other;
      sizeWhenMet = size;
    }

    DataRace.Call describe() {
      return new DataRace.Call(thread.visible().getName(), Stacks.worthShowing(where.getStackTrace()));
    }
  }
}
