package dev.kubesim.maven;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.maven.plugin.descriptor.PluginDescriptor;

/** The {@code kubesim} command, in a JVM of its own, from the jars that Maven resolved for this plugin. */
record Command(Path jdk, PluginDescriptor plugin) {
  private static final int SECONDS_TO_REPORT = 30;

  /** Gives the exit status. */
  int run(BuiltModule module, List<String> arguments) throws IOException {
    String classpath = plugin.getArtifacts().stream().map(artifact -> artifact.getFile().getPath())
        .collect(Collectors.joining(File.pathSeparator));
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString(), "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC", "-Dkubesim.command=mvn " + plugin.getId() + ":{goal} -Dkubesim.scenarios=", "-cp",
        classpath, "dev.kubesim.cli.Main"));
    command.addAll(arguments);
    Process process = new ProcessBuilder(command).directory(module.folder().toFile()).redirectErrorStream(true).start();
    CompletableFuture<Boolean> printed = new CompletableFuture<>();
    // On a signal, the command reports what it has found. Process.destroy would close the pipe that the report needs.
    Thread hook = new Thread(() -> {
      process.toHandle().destroy();
      printed.completeOnTimeout(false, SECONDS_TO_REPORT, TimeUnit.SECONDS).join();
    });
    Runtime.getRuntime().addShutdownHook(hook);
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      // Not through the log, whose prefixes would spoil the commands to paste, and which -q hides.
      output.lines().forEach(System.out::println);
      return process.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the goal was interrupted");
    } finally {
      process.destroy();
      printed.complete(true);
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException shuttingDown) {
        // The hook is running.
      }
    }
  }
}
