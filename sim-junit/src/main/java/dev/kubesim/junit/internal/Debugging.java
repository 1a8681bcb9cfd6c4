package dev.kubesim.junit.internal;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * An IDE debugs only the JVM that it started, so a search that a worker has made is repeated in this one. The verdict
 * is the worker's, whatever the debugger then changes.
 */
final class Debugging {
  private Debugging() {}

  /** Of a search that failed, only the shrunk failure is repeated, so that every stop is in the run that matters. */
  static void repeat(Scenario scenario, List<Path> classpath, ScenarioResult result, Consumer<Search> search) {
    if (result.verdict() instanceof Verdict.Violated violated) {
      repeat(classpath, "the failing run of " + result.name(),
          here -> here.look(scenario, violated.failure().plan(), 0));
    } else {
      repeat(classpath, "the runs of " + result.name(), search);
    }
  }

  /** Does nothing unless this JVM has a debugger. */
  static void repeat(List<Path> classpath, String what, Consumer<Search> search) {
    if (!TestJvm.current().isDebugged()) {
      return;
    }
    System.out.println("kubesim: making " + what + " again, under the debugger");
    try (Search here = Search.inThisJvm(Search.Options.of(1).withClasspath(classpath))) {
      search.accept(here);
    } catch (RuntimeException e) {
      System.out.println("kubesim: the run under the debugger did not finish: " + e.getMessage());
    }
  }
}
