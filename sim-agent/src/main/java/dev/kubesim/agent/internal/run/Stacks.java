package dev.kubesim.agent.internal.run;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the stacks of simulated threads. */
final class Stacks {
  private static final int MOST_FRAMES = 24;
  /** Below these, the JDK's own frames would only crowd out the application's. */
  private static final int MOST_JDK_FRAMES = 8;

  private Stacks() {}

  /** One line a frame, without the frames of the simulation itself. */
  static String of(Thread thread) {
    List<StackTraceElement> frames = worthShowing(thread.getStackTrace());
    return IntStream.range(0, frames.size()).filter(i -> i < MOST_JDK_FRAMES || frames.get(i).getModuleName() == null)
        .limit(MOST_FRAMES).mapToObj(frames::get)
        .map(frame -> "    at " + frame).collect(Collectors.joining("\n"));
  }

  static List<StackTraceElement> worthShowing(StackTraceElement[] frames) {
    return Arrays.stream(frames).filter(Stacks::isWorthShowing).toList();
  }

  private static boolean isWorthShowing(StackTraceElement frame) {
    String type = frame.getClassName();
    return !type.startsWith("dev.kubesim.agent.internal.") && !type.equals("java.lang.VirtualThread")
        && !frame.getMethodName().equals("getStackTrace");
  }
}
