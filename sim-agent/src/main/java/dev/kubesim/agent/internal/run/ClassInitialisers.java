package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.statics.Shapes;
import java.lang.constant.ConstantDescs;
import sun.management.HotspotClassLoadingMBean;
import sun.management.ManagementFactoryHelper;

/**
 * Tells whether the JVM is initialising a class on the running simulated thread. An application's own initialisers have
 * another name, and do not count. Nor do those in a loader that the process has made, which each process runs anew.
 *
 * <p>Reading the stack is slow. But the JVM counts an initialiser as it begins, and no simulated thread is set aside in
 * the middle of one. So after one stack without any, there is none until that count moves.
 */
final class ClassInitialisers {
  private static final HotspotClassLoadingMBean COUNTERS = ManagementFactoryHelper.getHotspotClassLoadingMBean();

  private static long countWithNoneRunning;

  private ClassInitialisers() {}

  static boolean isOneRunning() {
    // It is negative in a JVM that keeps no counters.
    long count = COUNTERS.getInitializedClassCount();
    if (count > 0 && count == countWithNoneRunning) {
      return false;
    }
    boolean running = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.anyMatch(ClassInitialisers::runsOnce));
    if (!running) {
      countWithNoneRunning = count;
    }
    return running;
  }

  private static boolean runsOnce(StackWalker.StackFrame frame) {
    if (!frame.getMethodName().equals(ConstantDescs.CLASS_INIT_NAME)) {
      return false;
    }
    Shapes shapes = Shapes.of(frame.getDeclaringClass().getClassLoader());
    return shapes == null || !shapes.isShortLived();
  }
}
