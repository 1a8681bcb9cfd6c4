package dev.kubesim.engine.internal.worker;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The last lines that a worker printed, which say why it ended if it does so unasked. */
final class WorkerOutput {
  private static final int LINES_KEPT = 40;
  /** A program that the worker started may hold its stream open. */
  private static final int MOST_SECONDS_FOR_THE_REST = 2;

  private final Deque<String> lines = new ArrayDeque<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  void follow(Process worker) {
    Thread.ofPlatform().daemon().name("kubesim-worker-output").start(() -> {
      try (BufferedReader in = worker.inputReader(StandardCharsets.UTF_8)) {
        for (String line = in.readLine(); line != null; line = in.readLine()) {
          keep(line);
        }
      } catch (IOException e) {
        keep(e.toString());
      }
      ended.complete(true);
    });
  }

  private synchronized void keep(String line) {
    if (!line.isEmpty()) {
      lines.add(line);
    }
    if (lines.size() > LINES_KEPT) {
      lines.remove();
    }
  }

  /** Call it once the worker has ended. Each line ends in a line feed. */
  String lastLines() {
    ended.completeOnTimeout(false, MOST_SECONDS_FOR_THE_REST, TimeUnit.SECONDS).join();
    synchronized (this) {
      return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }
  }
}
