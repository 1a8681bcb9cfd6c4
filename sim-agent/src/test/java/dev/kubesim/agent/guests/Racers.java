package dev.kubesim.agent.guests;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;

/** Two threads that wake a millisecond apart, and so overlap only if the first loses time. */
public final class Racers {
  private Racers() {}

  /** Each method is atomic, but a pair of them is not. */
  public static final class Seat {
    private boolean taken;

    synchronized boolean isFree() {
      return !taken;
    }

    synchronized void take() {
      taken = true;
    }

    synchronized void refuse() {
      throw new IllegalStateException();
    }
  }

  /** Stands for a shared library. */
  public static final class Registry {
    private final List<Integer> members = new ArrayList<>();

    void join(int member) {
      members.add(member);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    if (args[0].equals("after a long start")) {
      start();
    }
    IntConsumer work = work(args[0]);
    Thread first = Thread.ofPlatform().name("first").start(() -> later(work, 0));
    Thread second = Thread.ofPlatform().name("second").start(() -> later(work, 1));
    first.join();
    second.join();
  }

  /** Has more places to stall at than a process has time to lose. */
  private static void start() throws InterruptedException {
    List<Integer> list = new ArrayList<>();
    for (int i = 0; i < 32; i++) {
      list.addAll(List.of(list.size(), list.size(), list.size(), list.size(), list.size(), list.size(), list.size(),
          list.size(), list.size(), list.size(), list.size(), list.size(), list.size(), list.size(), list.size(),
          list.size(), list.size(), list.size(), list.size(), list.size(), list.size(), list.size(), list.size()));
    }
    Thread.sleep(2000);
  }

  private static void later(IntConsumer work, int number) {
    try {
      Thread.sleep(1000 + number - System.currentTimeMillis() % 1000);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    work.accept(number);
  }

  private static IntConsumer work(String what) {
    Map<Integer, Integer> map = new HashMap<>(Map.of(7, 7));
    Map<Integer, Integer> safe = what.equals("wrapped") ? Collections.synchronizedMap(map) : new ConcurrentHashMap<>();
    Seat seat = new Seat();
    return switch (what) {
      case "writes", "after a long start" -> number -> map.merge(number, 1, Integer::sum);
      case "view" -> number -> {
        if (number == 0) {
          map.values().forEach(_ -> {});
        } else {
          map.put(number, number);
        }
      };
      case "unmodifiable" -> number -> {
        if (number == 0) {
          Collections.unmodifiableMap(map).get(7);
        } else {
          map.put(number, number);
        }
      };
      case "library" -> new Registry()::join;
      case "locked" -> number -> {
        synchronized (map) {
          map.put(number, number);
        }
      };
      case "unchanged" -> number -> map.putIfAbsent(7, map.getOrDefault(number, 0));
      case "seat" -> _ -> {
        if (seat.isFree()) {
          seat.take();
          System.out.println("seated");
        }
      };
      case "throws" -> _ -> {
        try {
          seat.refuse();
        } catch (IllegalStateException e) {
          System.out.println("holds the lock: " + Thread.holdsLock(seat));
        }
      };
      default -> number -> safe.put(number, number);
    };
  }
}
