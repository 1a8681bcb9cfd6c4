package dev.kubesim.agent.internal.run;

import java.lang.constant.ConstantDescs;
import sun.management.HotspotClassLoadingMBean;
import sun.management.ManagementFactoryHelper;

/**
 * Tells whether the JVM is initialising a class on the running simulated thread. An application's own initialisers have
 * another name, and do not count.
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
    boolean running = StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals(ConstantDescs.CLASS_INIT_NAME)));
    if (!running) {
      countWithNoneRunning = count;
    }
    return running;
  }
}
