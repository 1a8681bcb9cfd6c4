package dev.kubesim.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Lets a command report what it has found when it gets Ctrl-C or SIGTERM. */
final class Interruption {
  private static final Duration TIME_TO_REPORT = Duration.ofSeconds(30);

  private Interruption() {}

  /** On a signal, {@code stop} must make {@code work} return soon. The JVM then exits with the status that it gives. */
  static int during(Runnable stop, IntSupplier work) {
    CompletableFuture<Integer> status = new CompletableFuture<>();
    Thread hook = new Thread(() -> {
      stop.run();
      // The main thread cannot set the status: System.exit blocks once a signal has begun the shutdown.
      Runtime.getRuntime().halt(status
          .completeOnTimeout(ExitStatus.INCONCLUSIVE.code(), TIME_TO_REPORT.toSeconds(), TimeUnit.SECONDS).join());
    });
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      status.complete(work.getAsInt());
      return status.join();
    } finally {
      status.complete(ExitStatus.INCONCLUSIVE.code());
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException shuttingDown) {
        // The hook is running, and ends the JVM.
      }
    }
  }
}
