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
    if (!TestJvm.current().isDebugged()) {
      return;
    }
    try (Search here = Search.inThisJvm(Search.Options.of(1).withClasspath(classpath))) {
      if (result.verdict() instanceof Verdict.Violated violated) {
        System.out.println("kubesim: making the failing run of " + result.name() + " again, under the debugger");
        here.look(scenario, violated.failure().plan(), 0);
      } else {
        System.out.println("kubesim: making the runs of " + result.name() + " again, under the debugger");
        search.accept(here);
      }
    } catch (RuntimeException e) {
      System.out.println("kubesim: the run under the debugger did not finish: " + e.getMessage());
    }
  }
}
