package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.internal.DeadTask;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.runtime.EventLoop;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Warns of the tasks of one process that died of an exception which only their futures know of. */
final class DeadTasks {
  /** A future that has only just failed may yet be read. */
  private static final Duration TIME_TO_READ = Duration.ofSeconds(30);
  private static final Set<String> RUNNERS = Set.of("run", "runAndReset", "doExec");

  private final EventLoop loop;
  private final Notes notes;
  private final Actor actor;
  /** Let go of once it has been judged, since the run keeps this object. */
  private @Nullable SimProcess process;

  DeadTasks(EventLoop loop, Notes notes, Actor actor, SimProcess process) {
    this.loop = loop;
    this.notes = notes;
    this.actor = actor;
    this.process = process;
  }

  /** For when the process or the run ends. */
  void warn() {
    if (process != null) {
      process.deadTasks().forEach(this::warn);
      process = null;
    }
  }

  private void warn(DeadTask task) {
    if ((!task.periodic() && task.died().plus(TIME_TO_READ).isAfter(loop.instant()))
        || Errors.chain(task.cause()).stream()
            .anyMatch(it -> it instanceof InterruptedException || it instanceof InterruptedIOException)) {
      return;
    }
    // Without the message, which may name a different object in each run.
    Throwable cause = Errors.chain(task.cause()).getLast();
    applicationFrame(task.cause())
        .ifPresent(frame -> notes.warn((task.periodic() ? "a periodic task of " : "a task of ")
            + actor.controller() + " died of " + cause.getClass().getSimpleName() + " at " + frame.getFileName() + ":"
            + frame.getLineNumber() + (task.periodic() ? ", and was never run again" : "")
            + "; nothing read its future, so nothing logged that"));
  }

  /** Only frames within the task count. Those below it are whoever happened to run it. */
  private static Optional<StackTraceElement> applicationFrame(Throwable error) {
    return Errors.chain(error).reversed().stream()
        .flatMap(link -> Stream.of(link.getStackTrace()).takeWhile(frame -> !runsTasks(frame)))
        .filter(frame -> KnownLibraries.isApplication(frame.getClassName())).findFirst();
  }

  private static boolean runsTasks(StackTraceElement frame) {
    String type = frame.getClassName();
    // Their methods that a task may call, such as get and join, are no boundary.
    return type.startsWith("java.util.concurrent.CompletableFuture$")
        || (type.startsWith("java.util.concurrent.") && RUNNERS.contains(frame.getMethodName()));
  }
}
