package dev.kubesim.agent.guests;

import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Leaves threads asleep, waiting and blocked. Anything that they do afterwards shows in a list that outlives them. */
public final class Crashable {
  private Crashable() {}

  public static void start(List<String> afterwards, Object ballast) {
    Object waitedOn = new Object();
    Object held = new Object();
    new Timer().schedule(new TimerTask() {
      @Override
      public void run() {
        afterwards.add("timer " + ballast);
      }
    }, 60_000);
    for (int i = 0; i < 2; i++) {
      guarded(afterwards, ballast, () -> {
        synchronized (waitedOn) {
          waitedOn.wait();
          return afterwards.add("woke");
        }
      });
      guarded(afterwards, ballast, () -> {
        synchronized (held) {
          afterwards.add("locked");
          return new CompletableFuture<Boolean>().join();
        }
      });
    }
  }

  private static void guarded(List<String> afterwards, Object ballast, Callable<Boolean> body) {
    new Thread(() -> {
      try {
        body.call();
      } catch (Throwable e) {
        afterwards.add("catch " + ballast);
      } finally {
        afterwards.add("finally");
      }
    }).start();
  }
}
