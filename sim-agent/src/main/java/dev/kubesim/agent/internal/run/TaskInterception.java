package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.DeadTask;
import dev.kubesim.agent.internal.boot.TaskHooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;

/** Answers {@link TaskHooks} by keeping, for each process, the failures that nobody has read. */
public final class TaskInterception extends TaskHooks {
  private static final int MOST_KEPT = 256;

  private record Failure(Object future, DeadTask task) {}

  private record Unread(List<Failure> failures) {}

  static List<DeadTask> deadTasks(ProcessContext process) {
    return unread(process).stream().map(Failure::task).toList();
  }

  private static List<Failure> unread(ProcessContext process) {
    return process.topic(Unread.class, _ -> new Unread(new ArrayList<>())).failures();
  }

  @Override
  public void failed(Object future, Throwable cause) {
    RunningProcess process = RunningProcess.current();
    // A task that was cancelled, or whose process is on its way out, is meant to end.
    if (!process.isAlive() || process.shutdown().hasBegun() || (future instanceof Future<?> task && task.isDone())
        || isPassedOn(future)) {
      return;
    }
    boolean periodic = future instanceof RunnableScheduledFuture<?> scheduled && scheduled.isPeriodic();
    List<Failure> unread = unread(process);
    if (unread.size() < MOST_KEPT || periodic) {
      unread.add(new Failure(future, new DeadTask(cause, periodic, process.loop().instant())));
    }
  }

  /** To the task that it is a part of, or to its thread's handler. */
  private static boolean isPassedOn(Object future) {
    return future instanceof CountedCompleter<?> part
        ? part.getCompleter() != null
        : future.getClass().getName().equals(ForkJoinTask.class.getName() + "$RunnableExecuteAction");
  }

  @Override
  public void wasRead(Object future) {
    List<Failure> unread = unread(RunningProcess.current());
    for (int i = 0; i < unread.size(); i++) {
      if (unread.get(i).future() == future) {
        // The subtasks of a fork-join computation fail together, and only its root is read.
        Throwable cause = unread.get(i).task().cause();
        unread.removeIf(other -> other.task().cause() == cause);
        return;
      }
    }
  }
}
