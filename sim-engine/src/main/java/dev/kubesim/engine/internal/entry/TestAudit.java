package dev.kubesim.engine.internal.entry;

import dev.kubesim.engine.internal.lambda.EmptyAssertions;
import dev.kubesim.engine.internal.lambda.OwnClasses;
import dev.kubesim.engine.internal.lambda.ReachableCode;
import dev.kubesim.engine.internal.lambda.UnsharedState;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Lambda;
import dev.kubesim.engine.scenario.Origin;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Refuses a Java test that would pass whatever its operator did. It is for the JUnit module, and is not stable API. */
public final class TestAudit {
  /** A lambda of the test's, and what it was when the test gave it. */
  public record Sent(Serializable code, Lambda copy, Origin origin) {}

  private final List<StackWalker.StackFrame> callers;
  private final OwnClasses classes;

  /** {@code callers} are the test's frames that lead to this call, the nearest first; there must be one. */
  public TestAudit(List<StackWalker.StackFrame> callers) {
    this.callers = callers;
    this.classes = new OwnClasses(callers.getFirst().getDeclaringClass());
  }

  /** This JVM's system properties that a controller's own code names. Its roots are factories or a main class. */
  public SortedMap<String, String> propertiesReadBy(List<?> roots) {
    return UnsharedState.propertiesRead(ReachableCode.from(classes, roots));
  }

  /** Throws {@link BadScenarioException} with the first problem. */
  public void require(List<Sent> checks, List<Sent> factories, List<Class<?>> mains, Origin origin) {
    List<Object> roots = new ArrayList<>(mains);
    factories.forEach(factory -> roots.add(factory.code()));
    ReachableCode operator = ReachableCode.from(classes, roots);
    UnsharedState state = new UnsharedState(classes);
    for (Sent check : checks) {
      ReachableCode code = ReachableCode.from(classes, List.of(check.code()));
      refuse(check.origin(), EmptyAssertions.in(classes, code).or(() -> state.inCheck(code, operator)));
      requireUnchanged(check);
      roots.add(check.code());
    }
    factories.forEach(TestAudit::requireUnchanged);
    refuse(origin, state.inOperator(operator,
        ReachableCode.ofTests(classes, callers.stream().<Class<?>>map(it -> it.getDeclaringClass()).toList())));
    refuse(origin, state.afterTheRun(callers, roots));
  }

  private static void requireUnchanged(Sent lambda) {
    if (!Lambda.of(lambda.code()).equals(lambda.copy())) {
      throw new BadScenarioException(lambda.origin(), "an object that this lambda captures was changed afterwards, and"
          + " the lambda has a copy from before; finish the object first");
    }
  }

  private static void refuse(Origin origin, Optional<String> problem) {
    if (problem.isPresent()) {
      throw new BadScenarioException(origin, problem.get());
    }
  }
}
