package dev.kubesim.agent.internal.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The threads on which a process hears from the network. The pool grows, so one blocked callback holds up no other. */
final class IoThreads {
  private final RunningProcess process;
  private final Deque<Worker> idle = new ArrayDeque<>();
  private int started;

  IoThreads(RunningProcess process) {
    this.process = process;
  }

  void post(Runnable task) {
    Worker worker = idle.poll();
    if (worker == null) {
      process.startThread("io-" + ++started, true, new Worker(task));
    } else {
      worker.task = task;
      LockSupport.unpark(worker.thread);
    }
  }

  private final class Worker implements Runnable {
    private @Nullable Runnable task;
    private @Nullable Thread thread;

    Worker(Runnable first) {
      task = first;
    }

    @Override
    public void run() {
      thread = Thread.currentThread();
      while (true) {
        Runnable next = task;
        task = null;
        Thread.interrupted(); // An interrupt that one callback leaves behind is not meant for the next.
        if (next == null) {
          LockSupport.park();
        } else {
          next.run();
          idle.push(this);
        }
      }
    }
  }
}
