package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.TimeHooks;
import java.lang.classfile.instruction.ConstantInstruction;

/** The changes to the JDK that lead to {@link TimeHooks}. */
public final class TimeRules extends JdkRules {
  public TimeRules() {
    super(TimeHooks.class);
    time();
  }

  private void time() {
    everywhere(Redirects.CLOCKS, CONCURRENT, "AbstractExecutorService", "CompletableFuture", "Exchanger", "FutureTask",
        "LinkedTransferQueue$DualNode", "Phaser$QNode", "ScheduledThreadPoolExecutor", "ThreadPerTaskExecutor",
        "CompletableFuture$Signaller", "ScheduledThreadPoolExecutor$ScheduledFutureTask",
        "SubmissionPublisher$BufferedSubscription", "locks.LockSupport", "locks.StampedLock",
        "locks.AbstractQueuedSynchronizer", "locks.AbstractQueuedSynchronizer$ConditionObject",
        "locks.AbstractQueuedLongSynchronizer", "locks.AbstractQueuedLongSynchronizer$ConditionObject");
    everywhere(Redirects.CLOCKS.and(Redirects.WAITS).and(Redirects.CLEANERS), "java.util.", "Timer", "TimerThread",
        "concurrent.TimeUnit", "concurrent.Executors$AutoShutdownDelegatedExecutorService");
    everywhere(Redirects.CLOCKS, "java.time.", "Clock$SystemClock", "Clock$SystemInstantSource");
    in("java.lang.ref.ReferenceQueue", "remove0(J)", Redirects.CLOCKS);
    in("java.util.Date", "<init>()", Redirects.CLOCKS);
    in("java.util.zip.ZipOutputStream", "putNextEntry", Redirects.CLOCKS);
    in("java.util.GregorianCalendar", "<init>", Redirects.CLOCKS);
    in("sun.util.locale.provider.CalendarProviderImpl", "getInstance", Redirects.CLOCKS);
    in(VIRTUAL, "sleepNanos", Redirects.CLOCKS);
    divert("java.time.Clock", "currentInstant", INSIDE, "instant");
    divert("java.util.TimeZone", "getDefaultRef", INSIDE, "timeZone");
    divert("java.util.TimeZone", "setDefault(", INSIDE, "setTimeZone");
    in(CONCURRENT + "ScheduledThreadPoolExecutor", "<init>", (code, element) -> {
      code.with(element);
      if (element instanceof ConstantInstruction constant && constant.constantValue().equals(10L)) {
        hook(code, "keepAliveMillis", "(J)J");
      }
    });
  }
}
