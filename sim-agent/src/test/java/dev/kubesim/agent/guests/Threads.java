package dev.kubesim.agent.guests;

import java.time.Duration;
import java.time.Instant;
import java.util.Calendar;
import java.util.Date;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Programs that use threads and clocks. The first argument picks one. */
public final class Threads {
  private static final Instant START = Instant.now();
  private static volatile boolean flag;

  private Threads() {}

  public static void main(String[] args) throws Exception {
    Threads.class.getDeclaredMethod(args[0]).invoke(null);
  }

  private static void say(String what) {
    System.out.println(what + " " + Duration.between(START, Instant.now()).toSeconds());
  }

  static void clocks() throws Exception {
    LongSupplier reference = System::currentTimeMillis;
    long before = System.nanoTime();
    Thread.sleep(90_000);
    System.out.println(Instant.now());
    System.out.println(new Date());
    System.out.println(Calendar.getInstance().toInstant());
    System.out.println(Instant.ofEpochMilli(reference.getAsLong()));
    System.out.println(System.nanoTime() - before);
  }

  static void hashAfterWait() throws Exception {
    Object lock = new Object();
    synchronized (lock) {
      lock.wait(1);
      System.out.println(lock.hashCode());
    }
  }

  static void hashWithoutWait() {
    System.out.println(new Object().hashCode());
  }

  static void timers() throws Exception {
    new Timer().schedule(new TimerTask() {
      @Override
      public void run() {
        say("timer");
      }
    }, 10_000);
    var _ = Executors.newScheduledThreadPool(0).schedule(() -> say("pool"), 20, TimeUnit.SECONDS);
    var _ = CompletableFuture.runAsync(() -> say("delayed"), CompletableFuture.delayedExecutor(30, TimeUnit.SECONDS));
    var _ = new CompletableFuture<>().orTimeout(40, TimeUnit.SECONDS).whenComplete((_, _) -> say("timeout"));
    Object monitor = new Object();
    synchronized (monitor) {
      monitor.wait(50_000);
    }
    say("wait");
    say("latch " + new CountDownLatch(1).await(10, TimeUnit.SECONDS));
    say("queue " + new SynchronousQueue<>().poll(10, TimeUnit.SECONDS));
    try (ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor()) {
      var _ = virtual.submit(() -> new CountDownLatch(1).await(10, TimeUnit.SECONDS));
    }
    say("parallel " + IntStream.range(0, 100).parallel().sum());
  }

  static void identity() throws Exception {
    Thread worker = new Thread() {
      @Override
      public void run() {
        say((currentThread() == this) + " " + currentThread().getName() + " daemon=" + isDaemon());
        try {
          sleep(60_000);
        } catch (InterruptedException e) {
          throw new IllegalStateException("interrupted", e);
        }
      }
    };
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> say(e.getMessage() + " " + (thread == worker)));
    worker.start();
    worker.join(5_000);
    say(worker.getState() + " " + worker.isAlive());
    worker.interrupt();
    worker.join();
    say(worker.getState() + " " + worker.isAlive());
  }

  static void busyWait() {
    new Timer().schedule(new TimerTask() {
      @Override
      public void run() {
        flag = true;
      }
    }, 20);
    long turns = 0;
    while (!flag) {
      turns++;
    }
    long until = System.nanoTime() + 50_000_000;
    while (System.nanoTime() < until) {
      turns++;
    }
    System.out.println(turns > 0);
  }

  static void spin() {
    while (!flag) {
      flag = System.nanoTime() < 0;
    }
  }

  static void deadlock() {
    Object monitor = new Object();
    ReentrantLock lock = new ReentrantLock();
    new Thread(() -> {
      lock.lock();
      pause();
      synchronized (monitor) {
        say("left");
      }
    }, "left").start();
    synchronized (monitor) {
      pause();
      lock.lock();
    }
  }

  static synchronized void joinWithLock() throws Exception {
    Thread helper = new Thread(() -> {
      synchronized (Threads.class) {
        say("got it");
      }
    }, "helper");
    helper.start();
    helper.join();
  }

  static void joinItself() throws Exception {
    Thread.currentThread().join();
  }

  static void slowLock() throws Exception {
    Object monitor = new Object();
    synchronized (monitor) {
      new Thread(() -> {
        synchronized (monitor) {
          say("got it");
        }
      }).start();
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  static void pause() {
    try {
      Thread.sleep(1000);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
