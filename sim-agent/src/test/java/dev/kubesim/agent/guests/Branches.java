package dev.kubesim.agent.guests;

import java.util.function.Supplier;

/** Each line that prints gives its own number. */
public final class Branches {
  private Branches() {}

  /** Stands for a shared library, which asks the application once in a JVM. */
  public static final class Cache {
    private static int kept;

    private Cache() {}

    static int get(Supplier<Integer> source) {
      return kept > 0 ? kept : fill(source);
    }

    private static int fill(Supplier<Integer> source) {
      kept = source.get();
      return kept;
    }
  }

  public static void main(String[] args) {
    if (args[0].equals("left")) {
      System.out.println(line());
    }
    synchronized (args) {
      if (args[0].equals("right")) {
        System.out.println(line());
      }
    }
    Cache.get(() -> args.length > 1 ? 2 : 1);
  }

  private static int line() {
    return new Throwable().getStackTrace()[1].getLineNumber();
  }
}
