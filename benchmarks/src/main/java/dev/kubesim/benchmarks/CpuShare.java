package dev.kubesim.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Profiles some work with JFR. A sample is kubesim's unless its nearest frame outside the JDK is another's. */
final class CpuShare {
  private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun)\\..*");
  private static final Pattern OURS = Pattern.compile("(dev\\.kubesim\\.(?!samples)|kubesim\\.shaded).*");

  private CpuShare() {}

  /** From 0 to 1. */
  static double ofKubesim(Runnable work) throws IOException {
    Path file = Files.createTempFile("comparison", ".jfr");
    try (Recording recording = new Recording()) {
      recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(5));
      recording.start();
      work.run();
      recording.dump(file);
      return RecordingFile.readAllEvents(file).stream().filter(event -> event.getStackTrace() != null)
          .mapToInt(sample -> isOurs(sample) ? 1 : 0).average().orElseThrow();
    } finally {
      Files.delete(file);
    }
  }

  private static boolean isOurs(RecordedEvent sample) {
    return sample.getStackTrace().getFrames().stream().map(frame -> frame.getMethod().getType().getName())
        .filter(JDK.asMatchPredicate().negate()).findFirst().map(OURS.asMatchPredicate()::test).orElse(true);
  }
}
