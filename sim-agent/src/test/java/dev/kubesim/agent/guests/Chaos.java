package dev.kubesim.agent.guests;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/** Prints everything that differs between runs on a real JVM. */
public final class Chaos {
  private static final Random SHARED = new Random();
  private static int turn;

  private Chaos() {}

  enum Colour {
    RED, GREEN, BLUE, GREY
  }

  public static void main(String[] args) {
    List<Integer> shuffled = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6));
    Collections.shuffle(shuffled);
    System.out.println(List.of(SHARED.nextInt(), Math.random(), UUID.randomUUID(), new SecureRandom().nextLong(),
        new SplittableRandom().nextInt(), RandomGenerator.getDefault().nextInt(), shuffled));
    System.out.println(new HashSet<>(List.of(new Object(), new Object(), Colour.RED, Colour.BLUE, Chaos.class)));
    System.out.println(Set.of("a", "b", "c", "d") + " " + Map.of(1, 1, 2, 2, 3, 3) + " " + Colour.GREY.hashCode());
    System.out.println(Thread.currentThread() + " " + Map.entry(new Object(), 1).hashCode());
    Object monitor = new Object();
    var pool = Executors.newFixedThreadPool(3);
    for (int i = 0; i < 6; i++) {
      Runnable task = () -> takeTurns(monitor);
      var _ = i % 2 == 0 ? CompletableFuture.runAsync(task) : CompletableFuture.runAsync(task, pool);
    }
  }

  private static void takeTurns(Object monitor) {
    for (int i = 0; i < 4; i++) {
      synchronized (monitor) {
        try {
          Thread.sleep(1);
          monitor.notifyAll();
          monitor.wait(ThreadLocalRandom.current().nextInt(1, 4));
        } catch (InterruptedException e) {
          throw new IllegalStateException(e);
        }
        System.out.println(Thread.currentThread().getName() + " " + turn++ + " " + System.nanoTime());
      }
    }
  }
}
