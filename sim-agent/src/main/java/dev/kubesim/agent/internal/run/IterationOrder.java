package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.statics.Shapes;
import dev.kubesim.runtime.Choices;

/**
 * The orders that a JVM draws anew each time that it starts, which each process draws from its seed.
 *
 * <p>Nothing that outlives a process may depend on its draw. So the order of {@code Set.of} is applied as a set is gone
 * through, and is kept in no set; and only the application's own objects, which die with their process, hash by it.
 */
final class IterationOrder {
  private static final ClassValue<Boolean> IS_APPLICATIONS = new ClassValue<>() {
    @Override
    protected Boolean computeValue(Class<?> type) {
      Shapes shapes = Shapes.of(type.getClassLoader());
      // A lambda that captures nothing is one object for all processes.
      return shapes != null && !type.isHidden() && shapes.isApplication(type.getName());
    }
  };

  private IterationOrder() {}

  /** What the JDK's immutable sets and maps start from: 32 bits, and 0 in work that a JVM does only once. */
  static long salt() {
    long salt = RunningProcess.current().state().orderSeed() >>> Integer.SIZE;
    Hooks.suspend(); // Reading the stack may go through such a set.
    try {
      return ClassInitialisers.isOneRunning() ? 0 : salt;
    } finally {
      Hooks.resume();
    }
  }

  /** What to add to the identity hash of an object of this class. The hooks must be suspended. */
  static long offset(Class<?> type, RunningProcess process) {
    return IS_APPLICATIONS.get(type) ? process.state().orderSeed() : 0;
  }

  /** An enum constant is one object for all processes, so its hash is worked out at each call. */
  static int hashOfConstant(int fixed, Enum<?> constant) {
    RunningProcess process = RunningProcess.current();
    if (!process.state().variesEnumHashes()) {
      return fixed;
    }
    Hooks.suspend(); // ClassValue hashes things too.
    try {
      long offset = offset(constant.getDeclaringClass(), process);
      return offset == 0 ? fixed : (int) Choices.scramble(offset + fixed) & Integer.MAX_VALUE;
    } finally {
      Hooks.resume();
    }
  }
}
